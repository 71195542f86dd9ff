// Checks a field's operations, wherever they ran, against shift-and-add arithmetic.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "math/field/modulus.hpp"

namespace warpmsm::testing {

/// Montgomery forms, so that a case controls the very limbs that are multiplied.
template <class Int>
struct FieldCase {
  Int a, b, c, d;
};

template <class Int>
struct FieldResults {
  Int sum, difference, negation, product, compact, squared, cross, long_dot, round_trip,
      square_over_a;
  bool is_zero, is_equal;
};

template <class F>
WARPMSM_FUNCTION FieldResults<typename F::Int> evaluate(const FieldCase<typename F::Int>& input) {
  const F a = F::from_montgomery(input.a);
  const F b = F::from_montgomery(input.b);
  const F c = F::from_montgomery(input.c);
  const F d = F::from_montgomery(input.d);
  const F product = a * b;
  const F squared = square(a);
  const F cross = difference_of_products(a, b, c, d);
  const F long_dot = F::dot({{a, b}, {a, b}, {-c, d}, {-c, d}});
  F square_over_a = a;
  if constexpr (requires { a.inverted(); }) square_over_a = a.inverted() * a * a;
  return {.sum = (a + b).to_integer(),
          .difference = (a - b).to_integer(),
          .negation = (-a).to_integer(),
          .product = (product + product - product).to_integer(),  // Wrong if it left its range.
          .compact = compact_product(a, b).to_integer(),
          .squared = (squared + squared - squared).to_integer(),
          .cross = (cross + cross - cross).to_integer(),
          .long_dot = (long_dot + long_dot - long_dot).to_integer(),
          .round_trip = F::from_integer(typename F::Int{} - input.a).to_integer(),
          .square_over_a = square_over_a.to_integer(),
          .is_zero = a.is_zero(),
          .is_equal = a == b};
}

/// All pairs of awkward values below `bound`, with more of them as c and d.
template <class Params, class Int>
std::vector<FieldCase<Int>> field_cases(const Int& bound) {
  const Int p = Params::kModulus;
  std::vector<Int> values{Int{0}, Int{1}, Int{2}, p - Int{2}, p - Int{1}, p >> 1};
  for (const Int& value : {p, p + Int{1}, bound - Int{2}, bound - Int{1}}) {
    if (value < bound) values.push_back(value);
  }
  std::mt19937 random(1);
  for (int i = 0; i < 20; ++i) {
    Int value{};
    for (auto& word : value.words) {
      const std::uint32_t extreme = i == 0 || random() % 4 != 0 ? 0xffffffff : 0;
      word = i < 10 ? extreme : random();
    }
    const std::uint32_t top = bound[Int::kWords - 1];
    value[Int::kWords - 1] = i % 2 == 0 ? top - 1 : random() % top;
    values.push_back(value);
  }

  std::vector<FieldCase<Int>> cases;
  for (const Int& a : values) {
    for (const Int& b : values) {
      cases.push_back({a, b, values[random() % values.size()], values[random() % values.size()]});
    }
    cases.push_back({a, bound - Int{1}, Int{1}, bound - Int{1}});  // The largest fused sums.
  }
  return cases;
}

template <class Params>
class SchoolField {
  using Int = typename math::Modulus<Params>::Int;
  static constexpr Int kP = Params::kModulus;

 public:
  static void expect(const FieldCase<Int>& input, const FieldResults<Int>& actual) {
    const Int a = plain(input.a);
    const Int b = plain(input.b);
    const Int product = multiply(a, b);
    EXPECT_EQ(actual.sum, add(a, b));
    EXPECT_EQ(actual.difference, add(a, kP - b));
    EXPECT_EQ(actual.negation, add(Int{}, kP - a));
    EXPECT_EQ(actual.product, product);
    EXPECT_EQ(actual.compact, product);
    EXPECT_EQ(actual.squared, multiply(a, a));
    EXPECT_EQ(actual.cross, add(product, kP - multiply(plain(input.c), plain(input.d))));
    EXPECT_EQ(actual.long_dot, add(actual.cross, actual.cross));
    EXPECT_EQ(actual.round_trip, multiply(Int{1}, Int{} - input.a));
    EXPECT_EQ(actual.square_over_a, a);
    EXPECT_EQ(actual.is_zero, a.is_zero());
    EXPECT_EQ(actual.is_equal, a == b);
  }

 private:
  static Int add(const Int& a, const Int& b) {
    return a + b < kP && !(a + b < a) ? a + b : a + b - kP;
  }

  static Int multiply(const Int& a, const Int& b) {
    Int product{};
    for (int bit = Int::kBits - 1; bit >= 0; --bit) {
      product = add(add(product, product), b.bit(bit) ? a : Int{});
    }
    return product;
  }

  /// Divides by R, a bit at a time.
  static Int plain(const Int& montgomery) {
    Int value = add(montgomery, Int{});
    for (int i = 0; i < Int::kBits; ++i) {
      value = (value >> 1) + (value.bit(0) ? (kP >> 1) + Int{1} : Int{});
    }
    return value;
  }
};

template <class F>
void expect_right_on_host(const typename F::Int& bound) {
  using Params = typename F::Params;
  for (const auto& input : field_cases<Params>(bound)) {
    SchoolField<Params>::expect(input, evaluate<F>(input));
    ASSERT_FALSE(::testing::Test::HasFailure());
  }
}

}  // namespace warpmsm::testing
