#include "host/reference/barrett.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "math/field/powers.hpp"
#include "support/field_cases.hpp"
#include "support/for_each_group.hpp"
#include "support/multipliers.hpp"

namespace warpmsm::testing {
namespace {

TEST(Field, MontgomeryOn64BitLimbs) {
  for_each_field([]<class Params>(Params) {
    using F = math::Fp<Params, math::Limbs64>;
    with_each_multiplier([] { expect_right_on_host<F>(F::kBound); });
  });
}

TEST(Field, Barrett) {
  for_each_field([]<class Params>(Params) {
    expect_right_on_host<math::BarrettFp<Params>>(Params::kModulus);
  });
}

TEST(Field, OnlyFieldsWithRoomAreLazy) {
  EXPECT_TRUE((math::Fp<math::bls12_381_g1::Base, math::Limbs64>::kLazy));
  EXPECT_TRUE((math::Fp<math::bn254_g1::Base, math::Limbs64>::kLazy));
  EXPECT_FALSE((math::Fp<math::bls12_381_g1::Scalar, math::Limbs64>::kLazy));
  EXPECT_FALSE((math::Fp<math::pallas::Base, math::Limbs64>::kLazy));
}

TEST(Field, InversesOfAwkwardValues) {
  for_each_field([]<class Params>(Params) {
    using F = math::Fp<Params, math::Limbs64>;
    std::vector<typename F::Int> values;
    for (const auto& input : field_cases<Params>(F::kBound)) values.push_back(input.c);
    for (typename F::Int power{1}; power < Params::kModulus && !power.is_zero();
         power = power + power) {
      values.insert(values.end(), {power, Params::kModulus - power});
    }
    for (const auto& value : values) {
      const F a = F::from_montgomery(value);
      ASSERT_TRUE(a.is_zero() ? math::inverse(a).is_zero() : a * math::inverse(a) == F::one());
    }
  });
}

TEST(Field, InversesAndSquareRoots) {
  for_each_group([]<class G>(G) {
    using F = math::Coordinate<G, math::Fp<typename G::Base, math::Limbs64>>;
    EXPECT_TRUE(math::inverse(F{}).is_zero());
    EXPECT_TRUE(math::square_root_candidate(F{}).is_zero());
    F value = F::one();
    for (int i = 0; i < 50; ++i, value = square(value) + F::template constant<G::kGeneratorY>()) {
      EXPECT_TRUE(value * math::inverse(value) == F::one());
      const F root = math::square_root_candidate(square(value));
      EXPECT_TRUE(root == value || root == -value);
    }
  });
}

/// Their logarithms have every run of low zeros, and above it one set bit, all, or some.
TEST(Field, SquareRootsOfRootsOfUnity) {
  for_each_group([]<class G>(G) {
    using F = math::Fp<typename G::Base, math::Limbs64>;
    constexpr int kAdicity = math::kTwoAdicity<typename F::M>;
    if constexpr (kAdicity > 1) {
      F unity = math::two_adic_root<F>();
      EXPECT_FALSE(square(math::square_root_candidate(unity)) == unity);
      for (int i = 0; i < kAdicity; ++i, unity = square(unity)) {
        for (const F& value : {unity, math::inverse(unity), math::power(unity, {0x9e3779b9})}) {
          const F root = math::square_root_candidate(square(value));
          EXPECT_TRUE(root == value || root == -value) << i;
        }
      }
    }
  });
}

}  // namespace
}  // namespace warpmsm::testing
