// Two ways to reach memory that plain C++ has no words for.
#pragma once

namespace warpmsm::cuda {

/// This block's shared memory, whose size the launch gives, in cells of 16 bytes.
__device__ __forceinline__ uint4* dynamic_shared() {
  extern __shared__ uint4 cells[];
  return cells;
}

/// Asks for a point ahead of its use, so that it waits in the L2 cache.
template <class Point>
__device__ __forceinline__ void prefetch(const Point* point) {
  constexpr int kSectorBytes = 32;
#pragma unroll
  for (unsigned offset = 0; offset < sizeof(Point); offset += kSectorBytes) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(reinterpret_cast<const char*>(point) + offset));
  }
}

}  // namespace warpmsm::cuda
