// Finds the first of some points of the curve that lies outside the subgroup, on the CPU.
#pragma once

#include <cstddef>
#include <vector>

#include "host/cpu/subset_sums.hpp"
#include "math/curve/batch_inversion.hpp"

namespace warpmsm::host {

template <class G>
class SubgroupTester {
  using Points = Spaced<DecodedPoint<G>>;

 public:
  SubgroupTester(const math::GroupInfo& group, const LaneKernels<G>* lanes, int threads)
      : group_(group), lanes_(lanes), threads_(threads) {}

  /// Its index, or the number of points if there is none. A list that fails is halved until it is
  /// short, which costs up to two more tests of its length.
  std::size_t first_outsider(Points points, const util::Progress& progress) const {
    if (points.size <= plan::kMaxPointsTestedSingly) return test_singly(points, progress);
    if (subsets_pass(points, progress)) return points.size;
    const util::Progress searching = progress.part(0, 1);
    const std::size_t half = points.size / 2;
    std::size_t found = first_outsider(points.slice(0, half), searching);
    if (found == half) found += first_outsider(points.slice(half, points.size - half), searching);
    // The list is known to be bad, so the luck of its halves must not let it pass.
    return found < points.size ? found : test_singly(points, searching);
  }

 private:
  bool subsets_pass(Points points, const util::Progress& progress) const {
    const plan::CpuSubsetPlan plan =
        plan::plan_cpu_subsets(group_, points.size, {threads_, lanes_ != nullptr});
    const auto sums =
        SubsetSums<G>::of(points, util::RandomStream::fresh(), plan, lanes_, progress);
    std::vector<DecodedPoint<G>> affine(sums.size());
    math::convert_batch<math::ToAffine<math::AdditionGroup<G>, FastField<G>>>(
        sums.data(), sums.size(), affine.data());
    return test_singly({affine.data(), affine.size()}, progress.part(0, 1)) == affine.size();
  }

  std::size_t test_singly(Points points, const util::Progress& progress) const {
    return util::find_first(
        points.size, math::kLanes, threads_, progress, [&](std::size_t begin, std::size_t end) {
          const Points some = points.slice(begin, end - begin);
          const std::vector<bool> passed = in_eights(
              some.size, [&](std::size_t i) { return lanes_ != nullptr && fits_lanes(some[i]); },
              [&](const Items& items) {
                return lanes_->are_in_subgroup(pick(some.first, items, some.step));
              });
          std::size_t i = 0;
          while (i < some.size && (passed[i] || is_in_subgroup<G, FastField<G>>(some[i]))) ++i;
          return begin + i;
        });
  }

  const math::GroupInfo& group_;
  const LaneKernels<G>* lanes_;
  int threads_;
};

}  // namespace warpmsm::host
