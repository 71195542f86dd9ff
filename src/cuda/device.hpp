// What the library keeps for each GPU between calls.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>

#include "cuda/mailbox.hpp"
#include "cuda/runtime.hpp"
#include "cuda/scratch.hpp"

namespace warpmsm::cuda {

struct Device {
  /// The GPU with that ordinal, or the current one. A DeviceError says why it cannot be used.
  static std::shared_ptr<Device> get(std::optional<int> ordinal);

  /// Frees what is only kept in case it is wanted. The caller holds the mutex.
  void release_caches() {
    scratch.release();
    mailboxes.scalars.release();
    mailboxes.sums.release();
  }

  int ordinal = 0;
  std::uint32_t multiprocessors = 0;
  std::uint64_t memory_bytes = 0;
  MailboxPools mailboxes;

  // A Turn guards the rest.
  std::mutex mutex;
  OwnedStream work;
  OwnedStream copies;
  Event handover;
  Scratch scratch;
};

/// The right to queue work on a device, which is current meanwhile. That work starts when the last
/// turn's has ended, on whatever stream: one MSM fills a GPU, so all share one scratch.
class Turn {
 public:
  /// The work goes on the caller's `stream` if there is one, and otherwise on the device's own.
  explicit Turn(Device& device, Stream stream = nullptr);
  ~Turn();
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  Stream work() const { return work_; }
  /// `work` must be made to wait for whatever is queued here.
  Stream copies() const { return device_.copies.get(); }

  /// Holds the later work of `waiter` until the work now queued on `other` is done.
  void order(Stream waiter, Stream other) const;

  /// If `allocate` runs out of memory, frees the device's caches and tries once more.
  template <class Allocate>
  auto making_room(const Allocate& allocate) const {
    try {
      return allocate();
    } catch (const std::bad_alloc&) {
      device_.release_caches();
      return allocate();
    }
  }

 private:
  Device& device_;
  std::lock_guard<std::mutex> lock_;
  DeviceGuard guard_;
  Stream work_;
  int exceptions_ = std::uncaught_exceptions();
};

/// The stream to take a turn on. Input on a GPU is ready in the order of the default stream, unless
/// the caller names another.
inline Stream stream_for(bool reads_gpu_memory, void* callers = nullptr) {
  if (callers != nullptr) return static_cast<Stream>(callers);
  return reads_gpu_memory ? cudaStreamLegacy : nullptr;
}

}  // namespace warpmsm::cuda
