// A prime field in plain form, by Barrett reduction with truncated products (Xavier, PipeMSM).
// It shares no multiplication with Fp, so each checks the other.
#pragma once

#include <cstdint>

#include "math/field/modulus.hpp"
#include "util/forks.hpp"

namespace warpmsm::math {

/// The sum of a[i] * b[j] * 2^(32(i + j)) over kLow <= i + j <= kHigh. Word kHigh + 1 and those
/// above it lack the products left out.
template <int kLow, int kHigh, int N>
WARPMSM_INLINE Integer<2 * N> partial_product(const Integer<N>& a, const Integer<N>& b) {
  Integer<2 * N> product{};
  WARPMSM_UNROLL
  for (int i = 0; i < N; ++i) {
    std::uint64_t carry = 0;
    WARPMSM_UNROLL
    for (int j = 0; j < N; ++j) {
      if (i + j < kLow || i + j > kHigh) continue;
      carry += std::uint64_t{a[i]} * b[j] + product[i + j];
      product[i + j] = static_cast<std::uint32_t>(carry);
      carry >>= 32;
    }
    product[i + N] = static_cast<std::uint32_t>(carry);
  }
  return product;
}

/// Values lie in [0, p). The interface is Fp's.
template <class FieldParams>
class BarrettFp {
 public:
  using Params = FieldParams;
  using M = Modulus<Params>;
  using Int = typename M::Int;

  BarrettFp() = default;

  static WARPMSM_INLINE BarrettFp one() { return BarrettFp(Int{1}); }

  template <Int kPlain>
  static WARPMSM_INLINE BarrettFp constant() {
    constexpr Int value = kPlain;
    return BarrettFp(value);
  }

  static WARPMSM_INLINE BarrettFp from_integer(const Int& value) {
    return BarrettFp(reduce(value, modulus()));
  }

  static BarrettFp from_montgomery(const Int& value) {
    const BarrettFp& inverse_of_r = util::made_once([] { return power_of_half(Int::kBits); });
    return from_integer(value) * inverse_of_r;
  }

  WARPMSM_INLINE Int to_integer() const { return value_; }
  WARPMSM_INLINE bool is_zero() const { return value_.is_zero(); }
  friend bool operator==(const BarrettFp&, const BarrettFp&) = default;
  friend BarrettFp choose(bool condition, BarrettFp a, BarrettFp b) { return condition ? a : b; }

  friend WARPMSM_FUNCTION BarrettFp operator+(const BarrettFp& a, const BarrettFp& b) {
    return BarrettFp(add_modulo(a.value_, b.value_, modulus()));
  }

  friend WARPMSM_FUNCTION BarrettFp operator-(const BarrettFp& a, const BarrettFp& b) {
    return BarrettFp(add_modulo(a.value_, modulus() - b.value_, modulus()));
  }

  WARPMSM_INLINE BarrettFp operator-() const { return BarrettFp{} - *this; }

  /// 2N^2 + 2N - 1 word products. The quotient falls short by at most one, or two where p has a
  /// single spare bit, so the remainder is found from the low N words alone. With no spare bit it
  /// takes one more word.
  friend WARPMSM_NO_INLINE BarrettFp operator*(const BarrettFp& a, const BarrettFp& b) {
    constexpr int N = Int::kWords;
    static_assert(M::kSpareBits < 32, "the estimate needs p to reach its top word");
    constexpr Int mu = kReciprocal;

    const auto x = partial_product<0, 2 * N>(a.value_, b.value_);
    const Int x_high = convert<Int>(x >> (2 * M::kBits - Int::kBits));
    const auto scaled = partial_product<N - 2, 2 * N>(x_high, mu);
    const Int quotient = convert<Int>(scaled >> (Int::kBits + M::kSpareBits - 1));
    using Remainder = Integer<M::kFillsWords ? N + 1 : N>;
    const auto multiple = partial_product<0, Remainder::kWords - 1>(quotient, modulus());
    const Remainder remainder = convert<Remainder>(x) - convert<Remainder>(multiple);
    return BarrettFp(convert<Int>(reduce(remainder, convert<Remainder>(modulus()))));
  }

  friend WARPMSM_INLINE BarrettFp square(const BarrettFp& a) { return a * a; }
  friend BarrettFp compact_product(const BarrettFp& a, const BarrettFp& b) { return a * b; }

  template <int K>
  static BarrettFp dot(const Factors<BarrettFp> (&terms)[K]) {
    BarrettFp sum{};
    for (const auto& term : terms) sum = sum + term.a * term.b;
    return sum;
  }

  friend BarrettFp difference_of_products(const BarrettFp& a, const BarrettFp& b,
                                          const BarrettFp& c, const BarrettFp& d) {
    return a * b - c * d;
  }

 private:
  static constexpr Int kReciprocal =
      divide_power_of_two(M::kBits - 1 + Int::kBits, M::kValue).quotient;

  WARPMSM_INLINE explicit BarrettFp(const Int& value) : value_(value) {}

  static WARPMSM_INLINE Int modulus() {
    constexpr Int value = M::kValue;
    return value;
  }

  static BarrettFp power_of_half(int exponent) {
    Int value{1};
    for (int i = 0; i < exponent; ++i) {
      value = (value >> 1) + (value.bit(0) ? M::kHalf + Int{1} : Int{});
    }
    return BarrettFp(value);
  }

  Int value_;
};

}  // namespace warpmsm::math
