// Computes the multiples of each base that a table holds.
#pragma once

#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

/// factor * point, where each lane has a factor of its own, and none is above `largest`.
template <class Point>
__device__ Point multiple_in_lockstep(const Point& point, std::uint32_t factor,
                                      std::uint32_t largest) {
  const Point none{};
  Point result{};
#pragma unroll 1
  for (int bit = 31 - __clz(static_cast<int>(largest)); bit >= 0; --bit) {
    result = result.doubled();
    result += (factor >> bit) % 2 != 0 ? point : none;
  }
  return result;
}

/// Spare workers keep in lockstep by repeating the last one's work.
template <class W, class Native>
__global__ void __launch_bounds__(plan::kBlockThreads) write_multiples(TableStage stage) {
  using Point = InLockstep<typename Native::Point>;
  W::prepare();
  const std::uint32_t i = min(W::index(), stage.count - 1);
  Point point{Native::to_point(
      W::template array<const typename Native::Stored>(stage.points)[stage.counts_up ? 0 : i])};
  if (stage.counts_up) point = multiple_in_lockstep(point, i + 1, stage.count);
  stage.table.write_multiples(
      point, W::template array<Point>(stage.multiples) + i * stage.table.points_per_base());
}

}  // namespace warpmsm::cuda
