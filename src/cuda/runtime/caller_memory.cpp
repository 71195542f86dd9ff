// The caller's own GPU memory and streams.
#include "cuda/gpu_backend.hpp"
#include "cuda/runtime/locked_device.hpp"

namespace warpmsm::cuda {

std::optional<int> gpu_holding(const void* address) {
  require_driver();
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "look up a pointer");
  const bool on_gpu =
      attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged;
  return on_gpu ? std::optional(attributes.device) : std::nullopt;
}

void download(std::span<std::uint8_t> to, const void* from, int gpu, void* stream) {
  const DeviceGuard guard(gpu);
  read_back(to.data(), from, to.size(), stream_for(true, stream));
}

void order_streams(int gpu, void* waiter, void* producer) {
  const DeviceGuard guard(gpu);
  const Event produced = make_event();
  record(produced, static_cast<Stream>(producer));
  wait_for(produced, static_cast<Stream>(waiter));
}

void with_current(int gpu, const std::function<void()>& work) {
  require_driver();
  const DeviceGuard guard(gpu);
  work();
}

}  // namespace warpmsm::cuda
