// The eight-lane field against shift-and-add arithmetic, with a different case in each lane.
#include "math/lanes/lane_fp.hpp"

#include "math/lanes/lane_values.hpp"
#include "support/field_cases.hpp"
#include "support/for_each_group.hpp"
#include "support/portable_lanes.hpp"
#include "util/rounding.hpp"

#ifdef __x86_64__
#include "math/lanes/ifma_lanes.hpp"
#endif

namespace warpmsm::testing {
namespace {

template <class L>
class LaneCases {
  using F = typename L::Single;
  using Int = typename L::Int;
  using Values = math::LaneValues<L>;
  using Case = FieldCase<Int>;
  using Results = FieldResults<Int>;

 public:
  static void expect_right() {
    auto cases = field_cases<typename L::Params>(F::kBound);
    cases.resize(util::divide_up(cases.size(), math::kLanes) * math::kLanes);
    for (std::size_t first = 0; first < cases.size(); first += math::kLanes) {
      const math::Eight<Results> results = evaluate_eight(&cases[first]);
      for (int lane = 0; lane < math::kLanes; ++lane) {
        SchoolField<typename L::Params>::expect(cases[first + lane], results[lane]);
      }
      ASSERT_FALSE(::testing::Test::HasFailure());
    }
  }

 private:
  /// It is scaled, so that the case controls the very limbs.
  static L operand(const Case* cases, Int Case::* member) {
    F values[math::kLanes];
    math::Eight<const F*> sources;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      sources[lane] = &(values[lane] = F::from_montgomery(cases[lane].*member));
    }
    L wide;
    Values::gather_scaled(wide, sources);
    return wide;
  }

  /// The elements of a round trip, taken into the lanes' own Montgomery form and back.
  static math::Eight<F> through_the_lanes(const Case* cases) {
    math::Eight<F> given;
    math::Eight<F> returned{};
    math::Eight<const F*> sources;
    math::Eight<F*> places;
    for (int lane = 0; lane < math::kLanes; ++lane) {
      sources[lane] = &(given[lane] = F::from_integer(Int{} - cases[lane].a));
      places[lane] = &returned[lane];
    }
    Values::scatter(Values::template gather<L>(sources), places);
    return returned;
  }

  static math::Eight<Results> evaluate_eight(const Case* cases) {
    math::Eight<Results> results;
    const auto keep = [&](Int Results::* member, const L& scaled) {
      F values[math::kLanes];
      math::Eight<F*> places;
      for (int lane = 0; lane < math::kLanes; ++lane) places[lane] = &values[lane];
      Values::scatter_scaled(scaled + scaled - scaled, places);  // Wrong if it left its range.
      for (int lane = 0; lane < math::kLanes; ++lane) {
        EXPECT_TRUE(math::load<Int>(reinterpret_cast<std::uint8_t*>(places[lane])) < F::kBound);
        results[lane].*member = values[lane].to_integer();
      }
    };
    const L a = operand(cases, &Case::a);
    const L b = operand(cases, &Case::b);
    const L cross =
        difference_of_products(a, b, operand(cases, &Case::c), operand(cases, &Case::d));
    keep(&Results::sum, a + b);
    keep(&Results::difference, a - b);
    keep(&Results::negation, -a);
    keep(&Results::product, (a * b).unscaled());
    keep(&Results::compact, compact_product(a.unscaled(), b.unscaled()).scaled());
    keep(&Results::squared, square(a).unscaled());
    keep(&Results::cross, cross.unscaled());
    keep(&Results::long_dot, L::dot({{cross, L::one()}, {L::one(), cross}}).unscaled());
    keep(&Results::square_over_a, a.inverted() * a * a.scaled().unscaled());
    const math::Eight<F> returned = through_the_lanes(cases);
    for (int lane = 0; lane < math::kLanes; ++lane) {
      results[lane].round_trip = returned[lane].to_integer();
      results[lane].is_zero = a.zero_lanes().has(lane);
      results[lane].is_equal = equal_lanes(a, b).has(lane);
    }
    return results;
  }
};

TEST(Field, MontgomeryOn52BitLimbs) {
  std::set<std::type_index> seen;
  for_each_group([&]<class G>(G) {
    if (!seen.emplace(typeid(typename G::Base)).second) return;
    LaneCases<math::LaneFp<typename G::Base, PortableLanes>>::expect_right();
#ifdef __x86_64__
    if (!math::IfmaLanes::is_supported()) return;
    LaneCases<math::LaneFp<typename G::Base, math::IfmaLanes>>::expect_right();
#endif
  });
}

TEST(Field, LanesTakeABranchOnlyIfTheyAgree) {
  EXPECT_TRUE(math::LaneMask{0xff}.agreed_or_throw());
  EXPECT_FALSE(math::LaneMask{0}.agreed_or_throw());
  EXPECT_THROW(math::LaneMask{0x80}.agreed_or_throw(), math::LanesDiverged);
}

}  // namespace
}  // namespace warpmsm::testing
