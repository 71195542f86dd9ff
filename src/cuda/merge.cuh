// Stage 5: adds the pieces of buckets that straddle slices. One level leaves a quarter as many.
#pragma once

#include "cuda/launch.cuh"
#include "cuda/slice_sum.cuh"

namespace warpmsm::cuda {

template <class F>
__global__ void __launch_bounds__(core::kBlockThreads) merge_pieces(MergeStage stage) {
  const auto* pieces = reinterpret_cast<const Bucket<F>*>(stage.from.sums);
  const std::uint32_t begin = thread_index() * core::kMergeFanIn;

  SliceSum<F> sum(stage.sink, stage.from.keys, begin, stage.from.count);
#pragma unroll 1
  for (std::uint32_t i = begin; i < begin + core::kMergeFanIn; ++i) {
    const std::uint32_t key = i < stage.from.count ? stage.from.keys[i] : kNoKey;
    if (key != kNoKey) sum.move_to(key);
    __syncwarp();
    if (key != kNoKey) sum.value += pieces[i];
  }
  sum.store();
}

}  // namespace warpmsm::cuda
