// Stage 6: turns each set of buckets into the sum of weight * bucket, over the whole GPU.
//
// The buckets in a range of n weights are described by their `sum`, with weights counted from the
// start of the range, and their `span`, n times their plain total. Two neighbouring ranges of equal
// length join as
//
//     sum = left.sum + right.sum + right.span        span = 2 * (left.span + right.span)
#pragma once

#include <algorithm>
#include <bit>

#include "cuda/field.cuh"
#include "cuda/kernels.hpp"
#include "cuda/launch.cuh"
#include "math/multiples.hpp"

namespace warpmsm::cuda {

/// One thread for each segment, by running sums: two additions a bucket. The bucket set has a
/// kernel of its own, because its larger stack makes the driver reserve more memory.
template <class Sum, std::uint32_t kGap>
__global__ void __launch_bounds__(core::kBlockThreads) reduce_segments(ReduceStage stage) {
  using Point = OutOfLine<Sum>;
  const bool has_segment = thread_index() < stage.segments * stage.sets;
  const std::uint32_t set = has_segment ? stage.set_at(thread_index() / stage.segments) : 0;
  const std::uint32_t segment = has_segment ? thread_index() % stage.segments : stage.segments;
  const auto* buckets = reinterpret_cast<const Point*>(stage.buckets) + set * stage.weights.count;
  const auto buckets_up_to = [&](std::uint32_t weight) {
    if (kGap == 1) return min(weight, stage.weights.count);
    return count_while(stage.weights.count,
                       [&](std::uint32_t i) { return stage.weights[i] <= weight; });
  };
  const std::uint32_t start = segment * stage.segment_length;
  const std::uint32_t first = buckets_up_to(start);

  math::WeightedSum<Point, kGap> sum;
#pragma unroll 1
  for (std::uint32_t i = buckets_up_to(start + stage.segment_length);
       __any_sync(kAllLanes, i > first) != 0;) {
    if (i == first) continue;
    --i;
    sum.add(stage.weights[i] - start, buckets[i]);
  }
  if (!has_segment) return;
  const std::uint32_t range = segment * stage.sets + set;
  reinterpret_cast<Point*>(stage.sums)[range] = sum.total();
  if (stage.segments == 1) return;
  reinterpret_cast<Point*>(stage.spans)[range] =
      math::multiple(sum.plain_total(), math::Integer<1>{stage.segment_length});
}

/// Joins groups of `width` ranges, `stride` segments apart, into the first of each. A block takes
/// as many ranges as it has threads, so one group or one for each of several sets. Half of its
/// warps work on the sums and half on the spans, so a level is two additions deep.
template <class Sum>
__global__ void __launch_bounds__(core::kBlockThreads)
    join_ranges(ReduceStage stage, std::uint32_t stride, std::uint32_t width) {
  constexpr std::uint32_t kPairs = core::kBlockThreads / 2;
  const std::uint32_t groups_in_block = core::kBlockThreads / width;
  const std::uint32_t group = blockIdx.x * groups_in_block + threadIdx.x % groups_in_block;
  const std::uint32_t pair = threadIdx.x % kPairs / groups_in_block;
  const std::uint32_t first = group / stage.sets * width * stride;
  const std::uint32_t end = min(first + width * stride, stage.segments);
  const std::uint32_t set = stage.set_at(group % stage.sets);
  const auto at = [&](std::byte* points, std::uint32_t segment) -> OutOfLine<Sum>& {
    return reinterpret_cast<OutOfLine<Sum>*>(points)[segment * stage.sets + set];
  };

#pragma unroll 1
  for (std::uint32_t gap = stride; gap < width * stride; gap *= 2) {
    const std::uint32_t left = first + pair * 2 * gap;
    const std::uint32_t right = left + gap;
    if (threadIdx.x < kPairs) {
      if (right < end) at(stage.sums, left) += at(stage.sums, right);
      __syncwarp();
      if (right < end) at(stage.sums, left) += at(stage.spans, right);
    } else if (2 * gap < stage.segments) {  // The last level's span is not needed.
      if (right < end) at(stage.spans, left) += at(stage.spans, right);
      __syncwarp();
      if (left < end) at(stage.spans, left) = at(stage.spans, left).doubled();
    }
    __syncthreads();
  }
}

template <class Sum>
void reduce_buckets(const ReduceStage& stage, const Stream& stream) {
  launch(stage.weights.values == nullptr ? reduce_segments<Sum, 1>
                                         : reduce_segments<Sum, core::kBucketSetGap>,
         stage.segments * stage.sets, stream, stage);
  for (std::uint32_t stride = 1; stride < stage.segments; stride *= core::kBlockThreads) {
    const auto ranges = static_cast<std::uint32_t>(core::divide_up(stage.segments, stride));
    const std::uint32_t width = std::min(std::bit_ceil(ranges), core::kBlockThreads);
    const std::uint64_t groups = core::divide_up(ranges, width) * stage.sets;
    launch(join_ranges<Sum>, groups * width, stream, stage, stride, width);
  }
}

/// One thread for each row of a batch, where the host would take too long over the doublings.
template <class Sum>
__global__ void __launch_bounds__(core::kBlockThreads) join_sets(JoinStage stage) {
  using Point = OutOfLine<Sum>;
  const std::uint32_t row = thread_index();
  if (row >= stage.rows) return;
  reinterpret_cast<Point*>(stage.totals)[row] = math::join_windows(
      reinterpret_cast<const Point*>(stage.sums) + row * stage.sets, stage.sets, stage.window);
}

}  // namespace warpmsm::cuda
