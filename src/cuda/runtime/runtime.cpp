#include "cuda/runtime/runtime.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <vector>

#include "cuda/gpu_backend.hpp"
#include "util/text.hpp"

namespace warpmsm::cuda {
namespace {

std::atomic<pid_t> process_with_cuda = 0;

template <class Action>
void on_device(int ordinal, const Action& action) noexcept {
  try {
    const DeviceGuard guard(ordinal);
    action();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): see Release.
  }
}

bool was_accepted(cudaError_t status, std::string_view action) {
  if (status == cudaErrorInvalidValue) {
    cudaGetLastError();
    return false;
  }
  check(status, action);
  return true;
}

/// Waking a thread takes an estimated 50 microseconds, which a wait of this length can afford.
constexpr std::chrono::microseconds kLongestPoll{500};

cudaError_t wait_on_host(const Event& event) {
  const auto end = std::chrono::steady_clock::now() + kLongestPoll;
  do {
    if (const cudaError_t status = cudaEventQuery(event.get()); status != cudaErrorNotReady)
      return status;
  } while (std::chrono::steady_clock::now() < end);
  return cudaEventSynchronize(event.get());
}

}  // namespace

void check(cudaError_t status, std::string_view action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Otherwise the next launch would report this error as its own.
  const auto message = util::concat("CUDA could not ", action, ": ", cudaGetErrorString(status));
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
  throw DeviceError(message);
}

bool is_forked_child() noexcept {
  const pid_t owner = process_with_cuda;
  return owner != 0 && owner != getpid();
}

void refuse_forked_child() {
  if (!is_forked_child()) return;
  throw DeviceError(
      "no GPU can be used: this process was forked after CUDA had started. Fork before the first "
      "call, or spawn the process instead");
}

int require_driver() {
  refuse_forked_child();
  process_with_cuda = getpid();  // Before CUDA takes any lock that a child could inherit.
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return count;
  process_with_cuda = 0;
  cudaGetLastError();

  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw NoGpu("no GPU can be used: no NVIDIA driver is installed");
  if (status == cudaErrorInsufficientDriver) {
    throw DeviceError(
        util::concat("no GPU can be used: the NVIDIA driver is too old, with CUDA ", driver / 1000,
                     " where this build needs ", CUDART_VERSION / 1000,
                     ". Update it, or build warpmsm with the CUDA that it knows, from 12.4 on"));
  }
  const cudaError_t cause = status == cudaSuccess ? cudaErrorNoDevice : status;
  const auto message = util::concat("no GPU can be used: ", cudaGetErrorString(cause));
  if (cause == cudaErrorNoDevice) throw NoGpu(message);
  throw DeviceError(message);
}

int current_device() {
  int ordinal = 0;
  check(cudaGetDevice(&ordinal), "find the current device");
  return ordinal;
}

bool is_pinned(const void* host_memory) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, host_memory), "look up a pointer");
  return attributes.type == cudaMemoryTypeHost;
}

void Release::operator()(std::byte* memory) const noexcept {
  on_device(ordinal, [&] { cudaFree(memory); });
}

void Release::operator()(cudaStream_t stream) const noexcept {
  on_device(ordinal, [&] { cudaStreamDestroy(stream); });
}

void Release::operator()(cudaEvent_t event) const noexcept {
  on_device(ordinal, [&] { cudaEventDestroy(event); });
}

void ReleasePinned::operator()(std::byte* memory) const noexcept {
  on_device(ordinal, [&] { cudaFreeHost(memory); });
}

Buffer allocate(std::size_t bytes) {
  const Release release{current_device()};
  void* memory = nullptr;
  if (bytes != 0) check(cudaMalloc(&memory, bytes), util::concat("allocate ", bytes, " bytes"));
  return {static_cast<std::byte*>(memory), release};
}

PinnedBuffer allocate_pinned(std::size_t bytes) {
  const ReleasePinned release{current_device()};
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes), util::concat("pin ", bytes, " bytes of host memory"));
  return {static_cast<std::byte*>(memory), release};
}

OwnedStream make_stream() {
  const Release release{current_device()};
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return {stream, release};
}

Event make_event(unsigned flags) {
  const Release release{current_device()};
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags), "create an event");
  return {event, release};
}

void copy_to_device(void* to, const void* from, std::size_t bytes, Stream stream) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream), "copy to the GPU");
}

void copy_to_host(void* to, const void* from, std::size_t bytes, Stream stream) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "finish its work");
}

bool try_copy_to_device(void* to, const void* from, std::size_t bytes, Stream stream) {
  return was_accepted(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream),
                      "copy to the GPU");
}

void fill(void* to, unsigned char value, std::size_t bytes, Stream stream) {
  check(cudaMemsetAsync(to, value, bytes, stream), "clear memory");
}

void record(const Event& event, Stream stream) {
  check(cudaEventRecord(event.get(), stream), "record an event");
}

void wait_for(const Event& event, Stream stream) {
  check(cudaStreamWaitEvent(stream, event.get()), "order two streams");
}

void synchronize(Stream stream) {
  const Event end = make_event();
  cudaError_t status = cudaEventRecord(end.get(), stream);
  if (status == cudaErrorInvalidResourceHandle) {  // A caller's stream may be another GPU's.
    cudaGetLastError();
    status = cudaStreamSynchronize(stream);
  } else if (status == cudaSuccess) {
    status = wait_on_host(end);
  }
  check(status, "finish its work");
}

void synchronize(const Event& event) {
  const DeviceGuard guard(event.get_deleter().ordinal);
  check(wait_on_host(event), "finish its work");
}

void read_back(void* to, const void* on_gpu, std::size_t bytes, Stream stream) {
  synchronize(stream);
  copy_to_host(to, on_gpu, bytes, stream);
  synchronize(stream);
}

void read_back_anywhere(std::span<std::uint8_t> to, const void* on_gpu, Stream stream) {
  synchronize(stream);
  const cudaError_t status =
      cudaMemcpyAsync(to.data(), on_gpu, to.size(), cudaMemcpyDefault, stream);
  if (was_accepted(status, "finish its work")) return synchronize(stream);
  std::vector<std::uint8_t> pageable(to.size());
  read_back(pageable.data(), on_gpu, pageable.size(), stream);
  std::ranges::copy(pageable, to.begin());
}

bool has_passed(const Event& event) noexcept {
  bool passed = true;
  on_device(event.get_deleter().ordinal,
            [&] { passed = cudaEventQuery(event.get()) != cudaErrorNotReady; });
  return passed;
}

void wait_ignoring_errors(const Event& event) noexcept {
  on_device(event.get_deleter().ordinal, [&] { wait_on_host(event); });
}

}  // namespace warpmsm::cuda
