// The CUDA runtime, with exceptions and ownership.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "cuda/runtime/device_guard.hpp"
#include "cuda/runtime/stream_calls.hpp"

namespace warpmsm::cuda {

/// Whether this process was forked from one that had started CUDA, which it then cannot use.
bool is_forked_child() noexcept;
void refuse_forked_child();

/// Gives a resource back to its own device. Errors are dropped: at exit the runtime may be gone.
/// A forked child leaves everything to its parent.
struct Release {
  int ordinal = 0;

  void operator()(std::byte* memory) const noexcept;
  void operator()(cudaStream_t stream) const noexcept;
  void operator()(cudaEvent_t event) const noexcept;
};

struct ReleasePinned {
  int ordinal = 0;

  void operator()(std::byte* memory) const noexcept;
};

using Buffer = std::unique_ptr<std::byte, Release>;
using PinnedBuffer = std::unique_ptr<std::byte, ReleasePinned>;
using OwnedStream = std::unique_ptr<CUstream_st, Release>;
using Event = std::unique_ptr<CUevent_st, Release>;

/// Throws a DeviceError that says why, unless there is a GPU. Returns their number.
int require_driver();
int current_device();
/// Whether the byte at that address is pinned. The rest of its buffer may not be.
bool is_pinned(const void* host_memory);

// These make their resource on the current device.
Buffer allocate(std::size_t bytes);
PinnedBuffer allocate_pinned(std::size_t bytes);
OwnedStream make_stream();
/// By default a thread that waits for it sleeps.
Event make_event(unsigned flags = cudaEventDisableTiming | cudaEventBlockingSync);

// These queue their work.
void copy_to_device(void* to, const void* from, std::size_t bytes, Stream stream);
/// The source may be the GPU's memory, or pinned memory.
void copy_to_host(void* to, const void* from, std::size_t bytes, Stream stream);
/// CUDA refuses a copy that starts in pinned memory and leaves that registration. This then queues
/// nothing and returns false.
bool try_copy_to_device(void* to, const void* from, std::size_t bytes, Stream stream);
void record(const Event& event, Stream stream);
void wait_for(const Event& event, Stream stream);

// These poll for a short while, and then sleep. CUDA's own waits would keep a core busy throughout,
// which a prover that runs several MSMs at once needs for other work.
void synchronize(Stream stream);
/// Any device may be current.
void synchronize(const Event& event);

/// Whether waiting for it would return at once, perhaps with an error.
bool has_passed(const Event& event) noexcept;

/// Waits for the stream, and then for a copy from the GPU. The copy alone would wait too, if it
/// goes to pageable memory, but would never sleep.
void read_back(void* to, const void* on_gpu, std::size_t bytes, Stream stream);

/// The same into the caller's memory, of which only the start may be pinned.
void read_back_anywhere(std::span<std::uint8_t> to, const void* on_gpu, Stream stream);

template <class Value>
Value read_back(const Value* on_gpu, Stream stream) {
  Value value{};
  read_back(&value, on_gpu, sizeof value, stream);
  return value;
}

/// Waits before memory is freed. A failure is left for the work's owner to report.
void wait_ignoring_errors(const Event& event) noexcept;

}  // namespace warpmsm::cuda
