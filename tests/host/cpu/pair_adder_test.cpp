// The CPU's affine additions, on coordinates at the ends of their ranges. No point that a test can
// find on a curve has those, but the chord's formulas hold off the curve too.
#include "host/cpu/pair_adder.hpp"

#include "host/reference/barrett.hpp"
#include "support/each_lane_set.hpp"
#include "support/field_cases.hpp"
#include "support/for_each_group.hpp"

namespace warpmsm::testing {
namespace {

template <class G>
void expect_chords(host::PairAdder<host::FastField<G>>& adder) {
  using F = host::FastField<G>;
  using Point = math::Affine<F>;
  using Reference = math::BarrettFp<typename G::Base>;
  const auto reference = [](const F& a) { return Reference::from_integer(a.to_integer()); };

  std::vector<Point> points;
  for (const auto& [a, b, c, d] : field_cases<typename G::Base>(F::kBound)) {
    const Point first{F::from_montgomery(a), F::from_montgomery(c)};
    const Point second{F::from_montgomery(b), F::from_montgomery(d)};
    if (first.x == second.x || first.y.is_zero() || second.is_identity()) continue;
    // Every seventh pair is of equal points, whose bytes may differ by p.
    const std::size_t pair = points.size() / 2;
    const Point same{first.x.lowest(), pair % 3 == 0 ? -first.y : first.y.lowest()};
    points.insert(points.end(), {first, pair % 7 == 0 ? same : second});
  }
  std::vector<Point> sums(points.size() / 2);
  std::vector<host::PointPair<F>> pairs;
  pairs.reserve(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    pairs.push_back(
        {{&points[2 * i], false, false}, {&points[2 * i + 1], i % 3 == 0, false}, &sums[i], 0});
  }
  ASSERT_LE(pairs.size(), plan::kAffineBatch);
  adder.add(pairs);

  for (const host::PointPair<F>& pair : pairs) {
    const Point& first = *pair.first.get();
    const Point second = pair.subtracts() ? -*pair.second.get() : *pair.second.get();
    Reference run = reference(second.x) - reference(first.x);
    Reference rise = reference(second.y) - reference(first.y);
    if (run.is_zero()) {
      const Reference xx = reference(first.x) * reference(first.x);
      run = reference(first.y) + reference(first.y);
      rise = xx + xx + xx + reference(host::batch_curve_a<G>());
    }
    const Reference x = reference(pair.sum->x);
    // Both of the chord's equations, times the run so that nothing is divided.
    ASSERT_TRUE((x + reference(first.x) + reference(second.x)) * run * run == rise * rise);
    ASSERT_TRUE((reference(pair.sum->y) + reference(first.y)) * run ==
                rise * (reference(first.x) - x));
    for (const F* part : {&pair.sum->x, &pair.sum->y}) {
      ASSERT_TRUE(math::load<typename F::Int>(reinterpret_cast<const std::uint8_t*>(part)) <
                  F::kBound);
    }
  }
}

TEST(PairAdder, CoordinatesAtTheEndsOfTheirRanges) {
  for_each_group([]<class G>(G) {
    if constexpr (G::kDegree == 1) {
      with_each_lane_set<G>([](const host::LaneKernels<G>* lanes) {
        host::SinglePairAdder<host::FastField<G>> single(host::batch_curve_a<G>());
        expect_chords<G>(lanes != nullptr ? *lanes->pair_adder() : single);
      });
    }
  });
}

}  // namespace
}  // namespace warpmsm::testing
