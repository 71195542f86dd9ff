// What the library keeps for each GPU between calls.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "cuda/runtime.hpp"
#include "cuda/scratch.hpp"

namespace warpmsm::cuda {

struct Device {
  /// The GPU with that ordinal, or the current one. A DeviceError says why it cannot be used.
  static std::shared_ptr<Device> get(std::optional<int> ordinal);

  int ordinal = 0;
  std::uint32_t multiprocessors = 0;
  std::uint64_t memory_bytes = 0;

  // A Turn guards the rest.
  std::mutex mutex;
  Stream work;
  Stream copies;
  Event handover;
  Scratch scratch;
};

/// Sole use of a device, which is current meanwhile. One MSM fills a GPU, so calls take turns.
class Turn {
 public:
  explicit Turn(Device& device) : device_(device), lock_(device.mutex), guard_(device.ordinal) {
    cudaGetLastError();  // An error that the caller left behind is not ours to report.
  }

  /// After an error, queued work may still be reading the caller's memory or the scratch.
  ~Turn() {
    cudaStreamSynchronize(device_.copies.get());
    cudaStreamSynchronize(device_.work.get());
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  Device& device_;
  std::lock_guard<std::mutex> lock_;
  DeviceGuard guard_;
};

}  // namespace warpmsm::cuda
