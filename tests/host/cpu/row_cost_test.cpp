#include "plan/cpu/row_waves.hpp"
#include "support/for_each_group.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

TEST(RowCost, FollowsTheScalarsLengths) {
  for_each_group([]<class G>(G) {
    const Oracle& oracle = Oracle::of(kGroupName<G>);
    const core::Group& group = api::find_group(kGroupName<G>).group;
    const auto format = codec::scalar_format(group.info(), "raw");
    const auto cost_of = [&](const std::vector<Scalar>& scalars) {
      const auto raw = oracle.raw(scalars);
      const util::Sample sample(scalars.size(), plan::kSamplesOfRow);
      return plan::cost_in_terms(scalars.size(),
                                 group.lengths_of({raw.data(), scalars.size(), format}, sample),
                                 group.info().scalar_bits);
    };
    const auto cost = [&](std::size_t count, Distribution distribution) {
      return cost_of(random_scalars(oracle, count, distribution));
    };
    EXPECT_EQ(cost(1024, Distribution::kUniform), 1024);
    EXPECT_LE(cost(1024, Distribution::kBytes), 1024 / 8);
    EXPECT_LT(cost(1024, Distribution::kWitness), 1024 / 2);
    std::vector<Scalar> thirds = random_scalars(oracle, 1024);
    for (std::size_t i = 0; i < thirds.size(); i += 3) thirds[i] = Scalar{1};
    EXPECT_GE(cost_of(thirds), 1024 / 2);
    EXPECT_EQ(cost(0, Distribution::kUniform), 1);
  });
}

}  // namespace
}  // namespace warpmsm::testing
