#include "plan/mul_planner.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "support/planned_cards.hpp"

namespace warpmsm::plan {
namespace {

MulMethod method_for(std::uint64_t products, const std::vector<int>& lengths, bool has_lanes) {
  return plan_cpu_mul(kGroup, {products, true, false}, lengths, has_lanes, {}).method;
}

TEST(MulPlanner, BuildsATableOnlyIfEnoughScalarsAreLong) {
  const std::vector<int> full(16, kGroup.scalar_bits);
  std::vector<int> witness(16, 1);
  witness[5] = kGroup.scalar_bits;
  for (const bool has_lanes : {false, true}) {
    EXPECT_EQ(method_for(16, full, has_lanes), MulMethod::kWindowTable);
    EXPECT_EQ(method_for(16, witness, has_lanes), MulMethod::kChainEach);
    EXPECT_EQ(method_for(4096, witness, has_lanes), MulMethod::kWindowTable);
  }
}

TEST(MulPlanner, BuildsATableForALongListWhoseSampleIsAllZeros) {
  const std::vector<int> zeros(64, 0);
  for (const bool has_lanes : {false, true}) {
    EXPECT_EQ(method_for(64, zeros, has_lanes), MulMethod::kChainEach);
    EXPECT_EQ(method_for(1 << 20, zeros, has_lanes), MulMethod::kWindowTable);
  }
}

}  // namespace
}  // namespace warpmsm::plan
