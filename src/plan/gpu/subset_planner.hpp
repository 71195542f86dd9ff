// Decides how a GPU finds the sums for the subgroup test, beside the operation whose points it
// tests. plan/scalars/subsets.hpp has the method.
#pragma once

#include <cstdint>

#include "plan/gpu/gpu_planner.hpp"

namespace warpmsm::plan {

/// An operation that may take fewer bytes than this leaves the whole test to the host.
inline constexpr std::uint64_t kLeastBudgetForSubsets = 1 << 20;

/// It takes at most a quarter of the budget. It is empty if the host is to test the points alone.
SubsetScratchShape plan_subsets(const math::GroupInfo& group, std::uint64_t points,
                                const GpuTraits& gpu, const Overrides& overrides);

/// Gives plan_within(traits), with the test of that many points in its scratch if both fit.
template <class PlanWithin>
auto plan_beside_subsets(const math::GroupInfo& group, std::uint64_t points, const GpuTraits& gpu,
                         const Overrides& overrides, const PlanWithin& plan_within) {
  const SubsetScratchShape subsets = plan_subsets(group, points, gpu, overrides);
  if (!subsets.is_empty()) {
    auto plan = plan_within(gpu.with_budget(gpu.budget - bytes_of(subsets)));
    plan.scratch.subsets = subsets;
    if (bytes_of(plan.scratch) <= gpu.budget) return plan;
  }
  return plan_within(gpu);
}

}  // namespace warpmsm::plan
