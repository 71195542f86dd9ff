#include "host/cpu/row_cost.hpp"

#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "support/for_each_group.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

TEST(RowCost, FollowsTheScalarsLengths) {
  for_each_group([]<class G>(G) {
    const Oracle& oracle = Oracle::of(kGroupName<G>);
    const auto format = codec::scalar_format(api::find_group(kGroupName<G>).info(), "raw");
    const auto cost = [&](std::size_t count, Distribution distribution) {
      const auto raw = oracle.raw(random_scalars(oracle, count, distribution));
      return host::cost_in_terms<math::Fp<typename G::Scalar, math::Limbs64>>(
          {{raw.data(), count, format}});
    };
    EXPECT_EQ(cost(1024, Distribution::kUniform), 1024);
    EXPECT_LE(cost(1024, Distribution::kBytes), 1024 / 8);
    EXPECT_LT(cost(1024, Distribution::kWitness), 1024 / 2);
    EXPECT_EQ(cost(0, Distribution::kUniform), 1);
  });
}

}  // namespace
}  // namespace warpmsm::testing
