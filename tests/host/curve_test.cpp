#include "common/for_each_group.hpp"
#include "common/tiny_curve.hpp"
#include "math/fp.hpp"
#include "math/limbs64.hpp"
#include "math/multiples.hpp"
#include "math/projective.hpp"

namespace warpmsm::testing {
namespace {

using TinyF = math::Fp<TinyCurve<1>::Base, math::Limbs64>;

TEST(Curve, XyzzOnAllPairsOfATinyCurve) {
  const auto pairs = all_tiny_pairs(1);
  ASSERT_EQ(pairs.size(), 84 * 84);
  for (const TinyPair& pair : pairs) expect_sums(pair, add_every_way<TinyF>(pair));
}

TEST(Curve, CompleteLawOnAllPairsOfATinyCurveOfOddOrder) {
  using Point = math::Projective<TinyCurve<5>, TinyF>;
  const auto scaled = [](TinyPoint point, std::uint32_t scale) {
    const Point p = Point::from_affine(to_field<TinyF>(point));
    const TinyF z = TinyF::from_integer({scale});
    return Point{p.x * z, p.y * z, p.z * z};
  };
  const auto pairs = all_tiny_pairs(5);
  ASSERT_EQ(pairs.size(), 97 * 97);
  for (const TinyPair& pair : pairs) {
    const Point sum = scaled(pair.p, pair.p_scale) += scaled(pair.q, pair.q_scale);
    ASSERT_FALSE(sum.y.is_zero());  // (0 : 0 : 0) would pass for the identity.
    const auto affine = sum.to_affine();
    EXPECT_EQ((TinyPoint{affine.x.to_integer()[0], affine.y.to_integer()[0]}),
              chord_and_tangent(pair.p, pair.q));
  }
}

TEST(Curve, GeneratorsLieOnTheirCurvesAndHaveOrderR) {
  for_each_group([]<class G>(G) {
    using F = math::Fp<typename G::Base, math::Limbs64>;
    const auto g = math::generator<G, F>();
    EXPECT_TRUE(square(g.y) == square(g.x) * g.x + F::from_integer({G::kB}));
    EXPECT_TRUE(math::multiple(math::Xyzz<F>::from_finite(g), G::Scalar::kModulus).is_identity());
  });
}

}  // namespace
}  // namespace warpmsm::testing
