#include "host/cpu/subset_sums.hpp"

#include "host/cpu/decode_native.hpp"
#include "support/each_lane_set.hpp"
#include "support/subset_cases.hpp"

namespace warpmsm::testing {
namespace {

template <class G>
void expect_subset_sums() {
  constexpr std::size_t kPoints = 203;
  const core::Group& group = api::find_group(kGroupName<G>).group;
  const SubsetCase known(group, kPoints);
  const auto points = host::decode_native<G>(
      group.info(), {{known.points.data(), kPoints, codec::point_format(group.info(), "raw")}},
      nullptr, 1, {});
  with_each_lane_set<G>([&](const host::LaneKernels<G>* lanes) {
    for (const plan::CpuSubsetPlan plan :
         {plan::CpuSubsetPlan{{2}, 1}, {{3}, 3}, {{8}, 1}, {{11}, 2}}) {
      const auto sums =
          host::SubsetSums<G>::of({points.data(), kPoints}, known.random, plan, lanes, {});
      EXPECT_EQ(group.finish(G::kForm, std::as_bytes(std::span(sums)), 1, 0), known.sums)
          << "window " << plan.digits.window;
    }
  });
}

TEST(SubsetSums, AreRightForAnyPointsOfTheCurve) {
  for_each_group([]<class G>(G) {
    if constexpr (kGroupName<G> == "bls12_377_g1" || kGroupName<G> == "ed25519" ||
                  kGroupName<G> == "bls12_381_g2") {
      expect_subset_sums<G>();
    }
  });
}

}  // namespace
}  // namespace warpmsm::testing
