// Asks for a point ahead of its use, so that it waits in the L2 cache.
#pragma once

namespace warpmsm::cuda {

template <class Point>
__device__ __forceinline__ void prefetch(const Point* point) {
  constexpr int kSectorBytes = 32;
#pragma unroll
  for (unsigned offset = 0; offset < sizeof(Point); offset += kSectorBytes) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(reinterpret_cast<const char*>(point) + offset));
  }
}

}  // namespace warpmsm::cuda
