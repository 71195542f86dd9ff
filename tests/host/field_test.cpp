#include "common/field_cases.hpp"
#include "common/for_each_group.hpp"
#include "math/barrett.hpp"
#include "math/fp.hpp"
#include "math/limbs32.hpp"
#include "math/limbs64.hpp"
#include "math/powers.hpp"

namespace warpmsm::testing {
namespace {

/// The GPU's carry flag, so that its algorithm can be run and debugged on the host.
class PortableChain {
  using Word = std::uint32_t;

 public:
  Word add(Word a, Word b) { return settle(std::uint64_t{a} + b + carry_); }
  Word subtract(Word a, Word b) { return settle(std::uint64_t{a} - b - carry_); }
  static Word negate(Word a) { return 0 - a; }

  void multiply_add(Word& low, Word& high, Word a, Word b) {
    const std::uint64_t product = std::uint64_t{a} * b;
    low = add(low, static_cast<Word>(product));
    high = add(high, static_cast<Word>(product >> 32));
  }

 private:
  Word settle(std::uint64_t wide) {
    carry_ = (wide >> 32) & 1;
    return static_cast<Word>(wide);
  }

  Word carry_ = 0;
};

template <class F>
void expect_field_is_right(const typename F::Int& bound) {
  using Params = typename F::Params;
  for (const auto& input : field_cases<Params>(bound)) {
    SchoolField<Params>::expect(input, evaluate<F>(input));
    ASSERT_FALSE(::testing::Test::HasFailure());
  }
}

TEST(Field, MontgomeryOn64BitLimbs) {
  for_each_field([]<class Params>(Params) {
    using F = math::Fp<Params, math::Limbs64>;
    expect_field_is_right<F>(F::kBound);
  });
}

TEST(Field, MontgomeryOn32BitLimbs) {
  for_each_field([]<class Params>(Params) {
    using F = math::Fp<Params, math::Limbs32<PortableChain>>;
    expect_field_is_right<F>(F::kBound);
  });
}

TEST(Field, Barrett) {
  for_each_field([]<class Params>(Params) {
    expect_field_is_right<math::BarrettFp<Params>>(Params::kModulus);
  });
}

TEST(Field, OnlyFieldsWithRoomAreLazy) {
  EXPECT_TRUE((math::Fp<math::bls12_381_g1::Base, math::Limbs64>::kLazy));
  EXPECT_TRUE((math::Fp<math::bn254_g1::Base, math::Limbs64>::kLazy));
  EXPECT_FALSE((math::Fp<math::bls12_381_g1::Scalar, math::Limbs64>::kLazy));
}

TEST(Field, InversesAndSquareRoots) {
  for_each_group([]<class G>(G) {
    using F = math::Fp<typename G::Base, math::Limbs64>;
    EXPECT_TRUE(math::inverse(F{}).is_zero());
    EXPECT_TRUE(math::square_root_candidate(F{}).is_zero());
    F value = F::one();
    for (int i = 0; i < 50; ++i, value = square(value) + F::from_integer(G::kGeneratorY)) {
      EXPECT_TRUE(value * math::inverse(value) == F::one());
      const F root = math::square_root_candidate(square(value));
      EXPECT_TRUE(root == value || root == -value);
    }
  });
}

}  // namespace
}  // namespace warpmsm::testing
