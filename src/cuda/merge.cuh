// Stage 5: adds the pieces of buckets that straddle slices. Each level leaves far fewer.
#pragma once

#include "cuda/slice_sum.cuh"

namespace warpmsm::cuda {

template <class W, class Sum>
__global__ void __launch_bounds__(core::kBlockThreads) merge_pieces(MergeStage stage) {
  const auto pieces = W::template array<const Sum>(stage.from.sums);
  const std::uint32_t begin = W::index() * stage.fan_in;

  SliceSum<W, Sum> sum(stage.sink, stage.from.keys, begin, stage.from.count);
#pragma unroll 1
  for (std::uint32_t i = begin; i < begin + stage.fan_in; ++i) {
    const std::uint32_t key = i < stage.from.count ? stage.from.keys[i] : kNoKey;
    if (key != kNoKey) sum.move_to(key);
    __syncwarp();
    if (key != kNoKey) sum.value += pieces[i];
  }
  sum.store();
}

}  // namespace warpmsm::cuda
