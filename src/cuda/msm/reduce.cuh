// Reduction turns each set of buckets into the sum of weight * bucket, over the whole GPU.
//
// The buckets in a range of n weights are described by their `sum`, with weights counted from the
// start of the range, and their `span`, n times their plain total. Two neighbouring ranges of equal
// length join as
//
//     sum = left.sum + right.sum + right.span        span = 2 * (left.span + right.span)
#pragma once

#include <algorithm>
#include <bit>

#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"
#include "math/curve/multiples.hpp"

namespace warpmsm::cuda {

/// The range of one set's weights that a worker reduces. A spare worker's lies beyond the last.
template <class W>
class Segment {
 public:
  __device__ __forceinline__ explicit Segment(const ReduceStage& stage)
      : stage_(stage),
        is_spare_(W::index() >= stage.segments * stage.sets),
        set_(is_spare_ ? 0 : stage.set_at(W::index() / stage.segments)),
        number_(is_spare_ ? stage.segments : W::index() % stage.segments) {}

  /// Its weights are those above this.
  __device__ __forceinline__ std::uint32_t start() const { return number_ * stage_.segment_length; }

  template <class Point>
  __device__ __forceinline__ auto buckets_of_set() const {
    return W::template array<const Point>(stage_.buckets) + set_ * stage_.weights.count;
  }

  template <class Point>
  __device__ __forceinline__ void store(const Point& sum, const Point& plain_total) const {
    const std::uint32_t range = number_ * stage_.sets + set_;
    if (!is_spare_) W::template array<Point>(stage_.sums)[range] = sum;
    if (stage_.segments == 1) return;
    const Point span = math::multiple(plain_total, math::Integer<1>{stage_.segment_length});
    if (!is_spare_) W::template array<Point>(stage_.spans)[range] = span;
  }

 private:
  const ReduceStage& stage_;
  bool is_spare_;
  std::uint32_t set_;
  std::uint32_t number_;
};

/// Each worker reduces one segment by running sums, at two additions a bucket, in lockstep. The few
/// operations that follow are on `CompactPoint`, which has the same bytes and far less code.
template <class W, class Point, class CompactPoint>
__global__ void __launch_bounds__(kThreadsPerSm<typename W::Group>, 1)
    reduce_segments(ReduceStage stage) {
  const Segment<W> segment(stage);
  const auto buckets = segment.template buckets_of_set<Point>();
  const Point none{};
  Point running{};
  Point sum{};
#pragma unroll 1
  for (std::uint32_t left = stage.segment_length; left > 0; --left) {
    const std::uint32_t i = segment.start() + left - 1;
    running += i < stage.weights.count ? buckets[i] : none;
    sum += running;
  }
  segment.store(std::bit_cast<CompactPoint>(sum), std::bit_cast<CompactPoint>(running));
}

/// The same for the bucket set, whose uneven gaps send the lanes different ways.
template <class W, class Point>
__global__ void __launch_bounds__(plan::kBlockThreads)
    reduce_segments_with_gaps(ReduceStage stage) {
  const Segment<W> segment(stage);
  const auto buckets = segment.template buckets_of_set<Point>();
  const auto buckets_up_to = [&](std::uint32_t weight) {
    return count_while(stage.weights.count,
                       [&](std::uint32_t i) { return stage.weights[i] <= weight; });
  };
  const std::uint32_t first = buckets_up_to(segment.start());

  math::WeightedSum<Point, plan::kBucketSetGap> sum;
#pragma unroll 1
  for (std::uint32_t i = buckets_up_to(segment.start() + stage.segment_length);
       __any_sync(kAllLanes, i > first) != 0;) {
    if (i == first) continue;
    --i;
    sum.add(stage.weights[i] - segment.start(), buckets[i]);
  }
  segment.store(sum.total(), sum.plain_total());
}

/// Joins groups of `width` ranges, `stride` segments apart, into the first of each. A block takes
/// as many ranges as it has workers, so one group or several. Half of its warps work on the sums
/// and half on the spans, so a level is two additions deep.
template <class W, class Point>
__global__ void __launch_bounds__(plan::kBlockThreads)
    join_ranges(ReduceStage stage, std::uint32_t stride, std::uint32_t width) {
  constexpr std::uint32_t kPairs = W::kInBlock / 2;
  const std::uint32_t groups_in_block = W::kInBlock / width;
  const std::uint32_t group = blockIdx.x * groups_in_block + W::index_in_block() % groups_in_block;
  const std::uint32_t pair = W::index_in_block() % kPairs / groups_in_block;
  const std::uint32_t groups_in_set = (stage.segments - 1) / (width * stride) + 1;
  const bool is_spare = group >= groups_in_set * stage.sets;
  const std::uint32_t first = group % groups_in_set * width * stride;
  const std::uint32_t end = is_spare ? 0 : min(first + width * stride, stage.segments);
  const std::uint32_t set = stage.set_at(group / groups_in_set);
  const auto at = [&](std::byte* points, std::uint32_t segment) -> Point& {
    return W::template array<Point>(points)[segment * stage.sets + set];
  };

#pragma unroll 1
  for (std::uint32_t gap = stride; gap < width * stride; gap *= 2) {
    const std::uint32_t left = first + pair * 2 * gap;
    const std::uint32_t right = left + gap;
    const auto read = [&](std::byte* points, std::uint32_t segment) {
      return segment < end ? at(points, segment) : Point{};
    };
    if (W::index_in_block() < kPairs) {
      Point sum = read(stage.sums, left);
      sum += read(stage.sums, right);
      sum += read(stage.spans, right);
      if (right < end) at(stage.sums, left) = sum;
    } else if (2 * gap < stage.segments) {  // The last level's span is not needed.
      Point span = read(stage.spans, left);
      span += read(stage.spans, right);
      span = span.doubled();
      if (left < end) at(stage.spans, left) = span;
    }
    __syncthreads();
  }
}

template <class W, class Point>
void join_segments(const ReduceStage& stage, Stream stream) {
  // A block's later levels leave lanes idle. That is cheaper than another launch only once the
  // ranges no longer fill the GPU.
  for (std::uint32_t stride = 1, width = 0; stride < stage.segments; stride *= width) {
    const auto ranges = static_cast<std::uint32_t>(util::divide_up(stage.segments, stride));
    const bool are_many =
        std::uint64_t{ranges} * stage.sets * W::kLanes > stage.threads_to_fill / 2;
    width = std::min(std::bit_ceil(ranges), are_many ? 4 : W::kInBlock);
    const std::uint64_t groups = util::divide_up(ranges, width) * stage.sets;
    W::launch(join_ranges<W, Point>, groups * width, stream, stage, stride, width);
  }
}

/// Each worker joins the sets of one row. In a large batch the host would take too long over the
/// doublings.
template <class W, class Point>
__global__ void __launch_bounds__(plan::kBlockThreads) join_sets(JoinStage stage) {
  const std::uint32_t row = min(W::index(), stage.rows - 1);  // Spare teams keep in lockstep.
  const Point total = math::join_windows(
      W::template array<const Point>(stage.sums) + row * stage.sets, stage.sets, stage.window);
  if (W::index() == row) W::template array<Point>(stage.totals)[row] = total;
}

}  // namespace warpmsm::cuda
