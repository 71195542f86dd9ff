#include "plan/gpu/subset_planner.hpp"

#include <gtest/gtest.h>

#include "plan/gpu/memory_planner.hpp"
#include "plan/mul_planner.hpp"
#include "support/planned_cards.hpp"

namespace warpmsm::plan {
namespace {

TEST(SubsetPlanner, LeavesShortListsAndScarceMemoryToTheHost) {
  EXPECT_TRUE(plan_subsets(kGroup, kMaxPointsTestedSingly, kH100, {}).is_empty());
  EXPECT_FALSE(plan_subsets(kGroup, kMaxPointsTestedSingly + 1, kH100, {}).is_empty());
  EXPECT_TRUE(
      plan_subsets(kGroup, 1 << 20, kH100.with_budget(kLeastBudgetForSubsets - 1), {}).is_empty());
}

TEST(SubsetPlanner, FitsBesideEveryOperation) {
  for (std::uint64_t points = 100; points <= kMaxTerms; points *= 23) {
    for (std::uint64_t budget = 2 * kLeastBudgetForSubsets; budget <= kH100.budget; budget *= 7) {
      SCOPED_TRACE(::testing::Message() << points << " points in " << budget << " bytes");
      const GpuTraits gpu = kH100.with_budget(budget);
      const auto expect_fit = [&](const auto& scratch, std::uint64_t bytes) {
        EXPECT_FALSE(scratch.subsets.is_empty());
        EXPECT_LE(bytes_of(scratch.subsets), budget / 4);
        EXPECT_LE(bytes_of(scratch), bytes);
        EXPECT_LE(bytes, budget);
      };
      const GpuPlan msm = plan_gpu(
          kGroup,
          {.terms = points, .streams_points = true, .input = {32, 96, 96}, .tested_points = points},
          gpu, {});
      expect_fit(msm.scratch, msm.scratch_bytes);
      const ImportPlan bases =
          plan_import(kGroup, {points, 96, math::Form::kWeierstrass, {}, 1, points}, gpu, {});
      expect_fit(bases.scratch, bases.peak_bytes - bases.kept_bytes);
      const MulPlan mul =
          plan_gpu_mul(kGroup, {points, false, false, 0, {32, 96}, {}, points}, gpu, {});
      expect_fit(mul.scratch, bytes_of(mul.scratch));
    }
  }
}

}  // namespace
}  // namespace warpmsm::plan
