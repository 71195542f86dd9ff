// Turns the subgroup test's buckets into one sum for each bit, in place. plan/scalars/subsets.hpp
// has the method.
//
// The level for a bit adds the upper half of the buckets to the lower half. The upper half stays
// where it is, as a range whose total is that bit's sum. Each later level halves such ranges too,
// so that all the totals are complete at the last one.
#pragma once

#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

/// Each worker makes one addition. Range 0 has the buckets that are still being folded.
template <class W, class Sum>
__global__ void __launch_bounds__(plan::kBlockThreads) fold_buckets(FoldStage stage) {
  const bool is_spare = W::index() >= stage.additions();
  const std::uint32_t half = 1U << stage.bit;
  const std::uint32_t range = W::index() / half % stage.ranges();
  const std::uint32_t set = W::index() / half / stage.ranges();
  const auto lower = W::template array<Sum>(stage.buckets) + set * stage.digits.buckets() +
                     (range == 0 ? 0 : half << range) + W::index() % half;

  // The digit 0 is in no subset, so its bucket counts as empty.
  Sum sum = is_spare || (range == 0 && half == 1) ? Sum{} : lower[0];
  sum += is_spare ? Sum{} : lower[half];
  if (is_spare) return;
  (half == 1 ? W::template array<Sum>(stage.sums)[W::index()] : lower[0]) = sum;
}

}  // namespace warpmsm::cuda
