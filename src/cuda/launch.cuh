#pragma once

#include <cstdint>

#include "core/planner.hpp"
#include "cuda/runtime.hpp"

namespace warpmsm::cuda {

inline constexpr unsigned kAllLanes = 0xffffffff;

__device__ inline std::uint32_t thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Staged input is aligned and every stride is a multiple of 16, which allows wide loads.
__device__ inline const std::uint8_t* element_at(const std::uint8_t* staged, std::size_t i,
                                                 int stride) {
  return static_cast<const std::uint8_t*>(__builtin_assume_aligned(staged + i * stride, 16));
}

/// Runs `kernel` on at least `threads` threads, in blocks of core::kBlockThreads.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), std::uint64_t threads, const Stream& stream,
            const Arguments&... arguments) {
  const auto blocks = static_cast<unsigned>(core::divide_up(threads, core::kBlockThreads));
  kernel<<<blocks, core::kBlockThreads, 0, stream.get()>>>(arguments...);
  check(cudaGetLastError(), "launch a kernel");
}

}  // namespace warpmsm::cuda
