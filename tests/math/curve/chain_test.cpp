// Each formula of a chain matches plain addition, and each recoding evaluates back to its scalar.
#include <algorithm>
#include <cstdlib>
#include <random>

#include "chains/baselines.hpp"
#include "chains/projective_steps.hpp"
#include "host/reference/projective.hpp"
#include "math/curve/multiples.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "plan/scalars/group_chains.hpp"
#include "support/for_each_group.hpp"

namespace warpmsm::testing {
namespace {

using math::Chain;
using plan::ChainScalar;

/// 101 = 1 mod 4, and 2 is not a square there, so the law is complete.
struct TinyEdwards : math::EdwardsGroup {
  struct Base {
    static constexpr math::Integer<2> kModulus{101};
  };
  static constexpr math::Integer<2> kD{2};
};

template <class G>
struct Formulas {
  using F = math::Fp<typename G::Base, math::Limbs64>;
  using Affine = math::EdwardsAffine<F>;
  using Point = math::ChainPoint<F>;

  /// The affine law, as it is defined.
  static Affine add(const Affine& p, const Affine& q) {
    const F twist = F::template constant<G::kD>() * p.x * q.x * p.y * q.y;
    return {(p.x * q.y + p.y * q.x) * inverse(F::one() + twist),
            (p.y * q.y + p.x * q.x) * inverse(F::one() - twist)};
  }

  static Point scaled(const Affine& p, std::uint32_t scale) {
    const F z = F::from_integer({scale});
    return {p.x * z, p.y * z, z};
  }

  template <class Projective>
  static bool equals(const Projective& p, const Affine& q) {
    return !p.z.is_zero() && p.x == q.x * p.z && p.y == q.y * p.z;
  }

  static void expect_right(const Affine& p, const Affine& q) {
    Affine multiple = q;
    for (int base = 1; base <= 5; ++base, multiple = add(multiple, q)) {
      if (base == 4) continue;
      ASSERT_TRUE(base == 1 || equals(scaled(q, 7).times(base), multiple)) << base;
      const auto extended = math::Extended<G, F>::from(scaled(q, 7).completed_times(base));
      const auto sum = extended.plus(math::Edwards<G, F>::from_affine(p), extended.z + extended.z);
      ASSERT_TRUE(equals(Point::from(sum), add(multiple, p))) << base;
    }
    for (const std::uint32_t scale : {1, 3}) {
      const bench::ProjectiveSteps<G, F> steps(scaled(p, scale));
      ASSERT_TRUE(equals(steps.plus(scaled(q, 7)), add(q, p)));
      ASSERT_TRUE(equals(steps.twice_plus(scaled(q, 7)), add(add(q, q), p)));
    }
    using Plain = math::Projective<G, F>;
    ASSERT_TRUE(equals(Plain::from_affine(p) += Plain::from_affine(q), add(p, q)));
  }
};

TEST(Chains, FormulasOnAllPairsOfATinyCurve) {
  using Check = Formulas<TinyEdwards>;
  std::vector<Check::Affine> points;
  for (std::uint32_t x = 0; x < 101; ++x) {
    for (std::uint32_t y = 0; y < 101; ++y) {
      if ((x * x + 1 + 2 * x * x * y * y) % 101 != y * y % 101) continue;
      points.push_back({Check::F::from_integer({x}), Check::F::from_integer({y})});
    }
  }
  EXPECT_GT(points.size(), 80);
  for (const auto& p : points) {
    for (const auto& q : points) ASSERT_NO_FATAL_FAILURE(Check::expect_right(p, q));
  }
}

template <class G>
void expect_formulas_on_multiples() {
  using Check = Formulas<G>;
  const auto g = math::generator<G, typename Check::F>();
  auto q = g;
  for (int i = 0; i < 20; ++i, q = Check::add(Check::add(q, q), g)) Check::expect_right(g, q);
}

TEST(Chains, FormulasOnBothGroups) {
  expect_formulas_on_multiples<math::jubjub>();
  expect_formulas_on_multiples<math::ed25519>();
}

/// The scalar that a chain spells, in a field. GLV's image counts as `lambda`.
template <class Fr>
typename Fr::Int value_of(const Chain& chain, const Fr& lambda = {}) {
  Fr total{};
  for (const math::Step step : chain) {
    const Fr size = Fr::from_integer({static_cast<std::uint32_t>(std::abs(step.digit))});
    total = total * Fr::from_integer({step.base}) +
            (step.digit < 0 ? -size : size) * (step.of_image ? lambda : Fr::one());
  }
  return total.to_integer();
}

template <class Int>
std::vector<Int> awkward_scalars(const Int& r) {
  std::vector<Int> scalars{r - Int{1}, r - Int{2}, r >> 1, (r >> 1) + Int{1}};
  for (std::uint32_t small = 0; small < 32; ++small) scalars.push_back({small});
  std::mt19937 random(4);
  for (const int bit : {64, 127, 200, r.bit_length() - 2}) {
    Int sparse{};
    sparse[bit / 32] = 1U << bit % 32;
    scalars.insert(scalars.end(), {sparse, sparse + Int{1}, sparse - Int{1}});
    for (int i = 0; i < 3; ++i) {
      std::ranges::generate(sparse.words, std::ref(random));
      scalars.push_back(sparse >> (Int::kBits - 1 - bit));
    }
  }
  return scalars;
}

TEST(Chains, EachRecodingSpellsItsScalar) {
  using Wide = math::Fp<math::secp256k1::Base, math::Limbs64>;  // No chain wraps around it.
  for (const ChainScalar& r : {math::jubjub::Scalar::kModulus, math::ed25519::Scalar::kModulus}) {
    for (const ChainScalar& k : awkward_scalars(r)) {
      for (const bench::ChainRecoding& recoding : bench::chain_recodings()) {
        ASSERT_EQ(value_of<Wide>(recoding.recode(k, plan::edwards_costs())), k) << recoding.name;
      }
    }
  }
}

TEST(Chains, EachGroupsChainsSpellTheirScalars) {
  for_each_group([]<class G>(G) {
    using Params = typename G::Scalar;
    using Fr = math::Fp<Params, math::Limbs64>;
    Fr lambda{};
    if constexpr (!math::IsEdwards<G>) {
      lambda = Fr::from_integer(Params::kNormA) * inverse(Fr::from_integer(Params::kNormB));
    }
    for (const auto& k : awkward_scalars(Params::kModulus)) {
      Chain regular;
      plan::append_regular_chain<G>(k, 0, regular);
      ASSERT_EQ(value_of(regular, lambda), k);
      ASSERT_EQ(value_of(plan::chain_for<G>(k, true), lambda), k);
    }
  });
}

TEST(Chains, TheCheapestCandidateIsTaken) {
  const auto uses = [](const Chain& chain, int base) {
    return std::ranges::count(chain, base, &math::Step::base) > 0;
  };
  const auto chain_of = [](const ChainScalar& k) {
    return plan::cheapest_chain(k, plan::edwards_costs(), true);
  };
  EXPECT_TRUE(uses(chain_of(math::jubjub::Scalar::kModulus), 3));
  EXPECT_FALSE(uses(chain_of(math::ed25519::Scalar::kModulus), 3));  // Its top half is all zeros.
  EXPECT_EQ(
      plan::chain_for<math::jubjub>(math::jubjub::Scalar::kModulus - ChainScalar{1}, true).size, 1);

  // The paper's two examples.
  const plan::ChainCosts toy{1, 2, 0, 2, 2};
  EXPECT_EQ(toy.of(plan::dag_chain({13}, 3, 4, toy)), 6);
  EXPECT_EQ(std::ranges::count_if(plan::tree_chain({29}, 3, 4), &math::Step::digit), 3);
}

}  // namespace
}  // namespace warpmsm::testing
