// Accumulation adds the points into their buckets. Every worker takes an equal slice of the sorted
// entries, so the time does not depend on how the scalars are distributed.
#pragma once

#include "cuda/msm/entry_reader.cuh"
#include "cuda/msm/slice_sum.cuh"
#include "cuda/nvcc_only/gpu_memory.cuh"

namespace warpmsm::cuda {

template <class G, class Sum>
__global__ void __launch_bounds__(plan::kBlockThreads) clear_buckets(ClearStage stage) {
  const std::uint32_t i = Workers<G>::index();
  if (i < stage.count) Workers<G>::template array<Sum>(stage.buckets)[i] = Sum{};
}

/// One worker's share of the entries whose digit is not zero.
struct Slice {
  std::uint32_t begin;
  std::uint32_t end;

  static __device__ __forceinline__ Slice of(const AccumulateStage& stage, std::uint32_t worker) {
    const std::uint32_t nonzero_digits = *stage.nonzero_digits;
    const std::uint32_t slices = stage.output.partial_sums.count;
    const std::uint32_t length = max((nonzero_digits + slices - 1) / slices, plan::kMinSliceLength);
    const std::uint32_t begin = min(min(worker, slices) * length, nonzero_digits);
    return {begin, min(begin + length, nonzero_digits)};
  }
};

/// The stored or derived point that an entry names, without its sign.
template <class W, class Stored>
__device__ __forceinline__ const Stored& point_of(const AccumulateStage& stage,
                                                  std::uint32_t signed_point) {
  const std::uint32_t index = signed_point / 2;
  const bool is_derived = index >= stage.first_derived;
  return W::template array<const Stored>(
      is_derived ? stage.derived_points
                 : stage.points)[is_derived ? index - stage.first_derived : index];
}

/// It runs in blocks of plan::kBlockThreads, except that the race fills an SM with one block.
template <class W, class Form>
__global__ void __launch_bounds__(kThreadsPerSm<typename Form::Group>, 1)
    accumulate_slices(AccumulateStage stage) {
  using Stored = typename Form::Stored;
  W::prepare();
  auto [next, end] = Slice::of(stage, W::index());
  if (stage.slice_ends != nullptr && next < end) end = stage.slice_ends[W::index()];

  SliceSum<W, typename Form::Sum> sum(stage.output, stage.sorted.keys, next, end);
  const EntryReader<W> entries(stage.sorted);
  if (next < end) entries.move_to(next, true);
  for (;;) {
    // Pass over the entries that need no arithmetic, such as the first of each bucket, so that
    // every lane brings real work to every addition.
    Stored point;
    bool must_add = false;
    while (!must_add && next < end) {
      const std::uint32_t signed_point = entries.signed_point(next);
      point = point_of<W, Stored>(stage, signed_point);
      sum.move_to(entries.key(next));
      if (++next < end) {
        entries.move_to(next);
        prefetch(&point_of<W, Stored>(stage, entries.signed_point(next)));
      }

      if (signed_point % 2 != 0) point = -point;
      must_add = !sum.value.add_if_free(point);
    }
    if (!must_add) {  // This lane has ended, and keeps in lockstep on a sum that nobody reads.
      sum.finish();
      point = {};
    }
    // __any_sync also brings the lanes back together.
    if (__any_sync(kAllLanes, must_add) == 0) return;
    sum.value.add_finite(point);
  }
}

}  // namespace warpmsm::cuda
