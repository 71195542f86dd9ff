// Stage 6: turns each window's buckets into the sum of weight * bucket, over the whole GPU.
//
// A run of n buckets is described by its `sum`, with weights counted from 1 within the run, and
// its `span`, n times the plain total. Two neighbouring runs of equal length join as
//
//     sum = left.sum + right.sum + right.span        span = 2 * (left.span + right.span)
#pragma once

#include "cuda/field.cuh"
#include "cuda/kernels.hpp"
#include "cuda/launch.cuh"
#include "math/multiples.hpp"

namespace warpmsm::cuda {

/// One thread for each segment, by running sums: two additions a bucket.
template <class F>
__global__ void __launch_bounds__(core::kBlockThreads) reduce_segments(ReduceStage stage) {
  const std::uint32_t run = thread_index();
  const std::uint32_t first = run / stage.windows * stage.segment_length;
  const std::uint32_t bucket_count = stage.layout.buckets_per_window();
  const auto* buckets =
      reinterpret_cast<const Bucket<F>*>(stage.buckets) + run % stage.windows * bucket_count;

  Bucket<F> total{};
  Bucket<F> sum{};
#pragma unroll 1
  for (std::uint32_t i = first + stage.segment_length; i-- > first;) {
    if (i < bucket_count) total += buckets[i];
    __syncwarp();
    sum += total;
  }
  if (first >= bucket_count) return;
  reinterpret_cast<Bucket<F>*>(stage.sums)[run] = sum;
  reinterpret_cast<Bucket<F>*>(stage.spans)[run] =
      math::multiple(total, math::Integer<1>{stage.segment_length});
}

/// A block joins as many runs as it has threads, `stride` segments apart, into the first of them.
/// Half of its warps work on the sums and half on the spans, so a level is two additions deep.
template <class F>
__global__ void __launch_bounds__(core::kBlockThreads)
    join_runs(ReduceStage stage, std::uint32_t stride) {
  constexpr std::uint32_t kPairs = core::kBlockThreads / 2;
  const std::uint32_t window = blockIdx.x % stage.windows;
  const std::uint32_t first = blockIdx.x / stage.windows * core::kBlockThreads * stride;
  const std::uint32_t end = min(first + core::kBlockThreads * stride, stage.segments);
  const auto at = [&](std::byte* points, std::uint32_t segment) -> Bucket<F>& {
    return reinterpret_cast<Bucket<F>*>(points)[segment * stage.windows + window];
  };

#pragma unroll 1
  for (std::uint32_t gap = stride; gap < min(core::kBlockThreads * stride, stage.segments);
       gap *= 2) {
    const std::uint32_t left = first + threadIdx.x % kPairs * 2 * gap;
    const std::uint32_t right = left + gap;
    if (threadIdx.x < kPairs) {
      if (right < end) at(stage.sums, left) += at(stage.sums, right);
      __syncwarp();
      if (right < end) at(stage.sums, left) += at(stage.spans, right);
    } else {
      if (right < end) at(stage.spans, left) += at(stage.spans, right);
      __syncwarp();
      if (left < end) at(stage.spans, left) = at(stage.spans, left).doubled();
    }
    __syncthreads();
  }
}

template <class F>
void reduce_buckets(const ReduceStage& stage, const Stream& stream) {
  launch(reduce_segments<F>, stage.segments * stage.windows, stream, stage);
  for (std::uint32_t stride = 1; stride < stage.segments; stride *= core::kBlockThreads) {
    const std::uint64_t blocks = core::divide_up(stage.segments, stride * core::kBlockThreads);
    launch(join_runs<F>, blocks * stage.windows * core::kBlockThreads, stream, stage, stride);
  }
}

}  // namespace warpmsm::cuda
