#pragma once

#include <mutex>
#include <utility>

#include "cuda/runtime/device.hpp"
#include "util/progress.hpp"

namespace warpmsm::cuda {

/// A GPU's mutex, and with it the scratch. While the call that holds them is paused, it keeps its
/// scratch to itself, and other work has the GPU with a new one.
class DeviceLock final : util::ThreadsLock {
 public:
  explicit DeviceLock(Device& device) : device_(device) {
    refuse_forked_child();  // It may find the mutex held, by a thread that it lacks.
    lock_ = std::unique_lock(device.mutex);
  }

 private:
  void let_go() noexcept override {
    swap_scratch_memory();
    lock_.unlock();
  }

  void take_back() noexcept override {
    lock_.lock();
    device_.scratch.release();
    swap_scratch_memory();
  }

  /// The event stays with the device.
  void swap_scratch_memory() {
    std::swap(device_.scratch, set_aside_);
    std::swap(device_.scratch.last_use, set_aside_.last_use);
  }

  Device& device_;
  std::unique_lock<std::mutex> lock_;
  Scratch set_aside_;
};

}  // namespace warpmsm::cuda
