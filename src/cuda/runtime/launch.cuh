#pragma once

#include <algorithm>
#include <cstdint>

#include "cuda/nvcc_only/launch_site.cuh"
#include "cuda/runtime/stream_calls.hpp"
#include "plan/gpu/gpu_constants.hpp"
#include "util/rounding.hpp"

namespace warpmsm::cuda {

inline constexpr unsigned kAllLanes = 0xffffffff;

__device__ inline std::uint32_t thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Counts by bisection how many of 0 to count - 1 satisfy `holds`, which must be true of a prefix.
template <class Predicate>
__device__ std::uint32_t count_while(std::uint32_t count, const Predicate& holds) {
  std::uint32_t low = 0;
  while (low < count) {
    const std::uint32_t middle = (low + count) / 2;
    if (holds(middle)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

/// Loads the kernel on the current device.
template <class Kernel>
cudaFuncAttributes attributes_of(Kernel* kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)), "load a kernel");
  return attributes;
}

/// The largest stack of a thread among these kernels, their calls included.
template <class... Kernel>
std::size_t largest_stack(Kernel*... kernels) {
  return std::max({attributes_of(kernels).localSizeBytes...});
}

/// Runs `kernel` on blocks that each have that many threads, and bytes of shared memory.
template <class... Parameters, class... Arguments>
void launch_blocks(void (*kernel)(Parameters...), std::uint64_t blocks, std::uint32_t threads,
                   std::size_t shared_bytes, Stream stream, const Arguments&... arguments) {
  queue_kernel(kernel, static_cast<unsigned>(blocks), threads, shared_bytes, stream, arguments...);
  check(cudaGetLastError(), "launch a kernel");
}

/// Runs `kernel` on at least `threads` threads, in blocks of plan::kBlockThreads.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), std::uint64_t threads, Stream stream,
            const Arguments&... arguments) {
  launch_blocks(kernel, util::divide_up(threads, plan::kBlockThreads), plan::kBlockThreads, 0,
                stream, arguments...);
}

}  // namespace warpmsm::cuda
