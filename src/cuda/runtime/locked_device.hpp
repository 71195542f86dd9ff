#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>

#include "cuda/runtime/device.hpp"
#include "cuda/runtime/device_lock.hpp"

namespace warpmsm::cuda {

/// Holds a GPU's lock and makes it current, for as long as it takes to queue one operation. That
/// operation starts when the one before it has ended, whatever their streams. One MSM fills a GPU,
/// so this costs nothing, and it lets all operations share one scratch.
class LockedDevice {
 public:
  /// The kernels go on the caller's `stream` if there is one, and otherwise on the device's own. Up
  /// to `threads` threads may copy input.
  explicit LockedDevice(Device& device, Stream stream = nullptr, int threads = 1);
  ~LockedDevice();
  LockedDevice(const LockedDevice&) = delete;
  LockedDevice& operator=(const LockedDevice&) = delete;

  Stream compute_stream() const { return compute_stream_; }
  /// This one takes uploads, and sorts that run ahead. The compute stream must be made to wait for
  /// whatever is queued here.
  Stream copy_stream() const { return device_.copy_stream.get(); }

  /// Each holds one stream's later work until what is now queued on the other is done.
  void compute_after_copies() const { make_wait(compute_stream(), copy_stream()); }
  void copy_after_compute() const { make_wait(copy_stream(), compute_stream()); }

  /// Queues a copy from pageable memory, by way of the pinned staging buffers.
  void send(const StagingRing::HostElements& elements, std::uint8_t* to) const {
    device_.staging.send(elements, to, copy_stream(), threads_);
  }

  /// Makes the driver set aside a stack of `bytes` for every thread that the GPU can hold, which
  /// can take a gigabyte. It would otherwise try that at a launch, when a plan has taken the
  /// memory.
  void reserve_stacks(std::size_t bytes) const;

  /// The memory that is free or only cached, less a margin for the code that the driver has yet to
  /// load. Asking takes longer than a small MSM.
  std::uint64_t available_bytes() const;
  /// Throws OutOfMemory unless that many are available, for work that cannot be cut smaller.
  void require_room(std::uint64_t bytes) const;

  /// Frees the caches that would count against a limit of `bytes`.
  void keep_caches_within(std::uint64_t bytes) const;

  /// If `allocate` runs out of memory, frees the device's caches and tries once more.
  template <class Allocate>
  auto retry_after_freeing_caches(const Allocate& allocate) const {
    try {
      return allocate();
    } catch (const std::bad_alloc&) {
      device_.release_caches();
      return allocate();
    }
  }

  /// Gives the buffers that a shape of plan/gpu/scratch_layouts.hpp declares. Those from any
  /// earlier call become invalid. The scratch grows to `least_bytes`, even if the shape needs
  /// fewer.
  template <class Shape>
  auto carve_scratch(const Shape& shape, std::uint64_t least_bytes = 0) const {
    return retry_after_freeing_caches([&] {
      device_.scratch.start_over(std::max(plan::bytes_of(shape), least_bytes));
      return shape.lay_out(device_.scratch);
    });
  }

 private:
  void make_wait(Stream waiter, Stream other) const;

  Device& device_;
  mutable DeviceLock lock_;  // A pause changes it.
  DeviceGuard guard_;
  Stream compute_stream_;
  int threads_;
  int exceptions_ = std::uncaught_exceptions();
};

/// Throws OutOfMemory, for a job whose smallest plan takes `needed` bytes where `available` are at
/// hand.
[[noreturn]] void refuse_for_memory(std::uint64_t needed, std::uint64_t available,
                                    std::uint64_t memory_limit);

/// The stream for an operation's kernels, or null for the device's own. Input on a GPU is ready in
/// the order of the default stream, unless the caller names another.
inline Stream stream_for(bool reads_gpu_memory, void* callers = nullptr) {
  if (callers != nullptr) return static_cast<Stream>(callers);
  return reads_gpu_memory ? cudaStreamLegacy : nullptr;
}

}  // namespace warpmsm::cuda
