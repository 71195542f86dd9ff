#include "cuda/runtime/locked_device.hpp"

#include <algorithm>

#include "plan/job.hpp"
#include "util/text.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

/// Only an event of a stream's own device can be recorded on it. Asking for that device outright
/// takes CUDA 12.8, in the driver too.
void require_own_stream(const Device& device, Stream stream) {
  const cudaError_t status = cudaEventRecord(device.handover.get(), stream);
  if (status != cudaErrorInvalidResourceHandle) return check(status, "use the stream");
  std::string owner = "another GPU";
#if CUDART_VERSION >= 12080
  if (int ordinal = 0; cudaStreamGetDevice(stream, &ordinal) == cudaSuccess) {
    owner = util::concat("cuda:", ordinal);
  }
#endif
  cudaGetLastError();
  util::refuse("the stream belongs to ", owner, ", but the bases are on cuda:", device.ordinal);
}

}  // namespace

LockedDevice::LockedDevice(Device& device, Stream stream, int threads)
    : device_(device),
      lock_(device),
      guard_(device.ordinal),
      compute_stream_(stream != nullptr ? stream : device.compute_stream.get()),
      threads_(threads) {
  cudaGetLastError();  // An error that the caller left behind is not ours to report.
  if (stream != nullptr) require_own_stream(device, stream);
  wait_for(device.scratch.last_use, compute_stream_);
}

LockedDevice::~LockedDevice() {
  if (std::uncaught_exceptions() > exceptions_) {
    // Nothing else will wait for queued work, which may still be reading the caller's memory.
    cudaStreamSynchronize(copy_stream());
    cudaStreamSynchronize(compute_stream_);
  }
  cudaEventRecord(device_.scratch.last_use.get(), compute_stream_);
}

void LockedDevice::make_wait(Stream waiter, Stream other) const {
  record(device_.handover, other);
  wait_for(device_.handover, waiter);
}

void LockedDevice::reserve_stacks(std::size_t bytes) const {
  std::size_t reserved = 0;
  check(cudaDeviceGetLimit(&reserved, cudaLimitStackSize), "measure the kernels' stacks");
  if (bytes <= reserved) return;
  retry_after_freeing_caches([&] {
    check(cudaDeviceSetLimit(cudaLimitStackSize, bytes),
          util::concat("reserve a stack of ", bytes, " bytes for each thread"));
  });
}

std::uint64_t LockedDevice::available_bytes() const {
  constexpr std::uint64_t kMaxMargin = 128 << 20;  // Several times the code of all the groups.
  device_.job_buffers.scalars.release();
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measure free memory");
  const std::uint64_t bytes = free + device_.scratch.capacity();
  return bytes - std::min(bytes / 8, kMaxMargin);
}

void LockedDevice::keep_caches_within(std::uint64_t bytes) const {
  device_.job_buffers.scalars.release();
  if (device_.scratch.capacity() > bytes) device_.scratch.release();
}

void LockedDevice::require_room(std::uint64_t bytes) const {
  const std::uint64_t available = available_bytes();
  if (bytes > available) refuse_for_memory(bytes, available, plan::kNoLimit);
}

void refuse_for_memory(std::uint64_t needed, std::uint64_t available, std::uint64_t memory_limit) {
  const std::string cause = needed > memory_limit
                                ? util::concat("memory_limit is ", memory_limit)
                                : util::concat("the GPU has room for only ", available);
  throw OutOfMemory(
      util::concat("the job needs at least ", needed, " bytes of GPU memory, but ", cause));
}

}  // namespace warpmsm::cuda
