// Powers, inverses and square roots in Fp and Fp2.
#pragma once

#include "math/field/big_int.hpp"
#include "math/field/fp2.hpp"
#include "util/forks.hpp"

namespace warpmsm::math {

/// Writes base, base^3, base^5, ...
template <class F>
WARPMSM_NO_INLINE void write_odd_powers(const F& base, int count, F* powers) {
  const F squared = square(base);
  powers[0] = base;
  for (int i = 1; i < count; ++i) powers[i] = powers[i - 1] * squared;
}

/// By sliding windows, which save a fifth to a third of the products of a long exponent. On a GPU
/// their table would lie in local memory, so there a window is one bit.
template <class F>
WARPMSM_OUT_OF_LINE F power(const F& base, const typename F::Int& exponent) {
#ifdef __CUDA_ARCH__
  constexpr int width = 1;
  const F* const odd_powers = &base;
#else
  const int width = exponent.bit_length() > 64 ? 4 : 1;
  F table[8];
  if (width > 1) write_odd_powers(base, 8, table);
  const F* const odd_powers = width > 1 ? table : &base;
#endif
  F result = F::one();
  int window = 0;
  WARPMSM_NO_UNROLL
  for (int bit = exponent.bit_length() - 1; bit >= 0; --bit) {
    result = square(result);
    window = 2 * window + (exponent.bit(bit) ? 1 : 0);
    if (window % 2 == 0) continue;
    // A window ends at its last set bit.
    bool goes_on = false;
    for (int ahead = 1; ahead <= bit && window << ahead < 1 << width; ++ahead) {
      goes_on = goes_on || exponent.bit(bit - ahead);
    }
    if (goes_on) continue;
    result = result * odd_powers[window / 2];
    window = 0;
  }
  return result;
}

/// 1/a; zero for zero.
template <class F>
WARPMSM_FUNCTION F inverse(const F& a) {
  if constexpr (requires { a.inverted(); }) {
    return a.inverted();
  } else {
    constexpr auto exponent = F::M::kValue - typename F::Int{2};
    return power(a, exponent);
  }
}

template <class F>
WARPMSM_FUNCTION Fp2<F> inverse(const Fp2<F>& a) {
  return a.inverse_from(inverse(a.norm()));
}

/// Roots take branches that go either way. For eight values at once these two have overloads, in
/// which the condition is a LaneMask.
template <class F>
WARPMSM_INLINE bool equal_lanes(const F& a, const F& b) {
  return a == b;
}
WARPMSM_INLINE bool in_any_lane(bool condition) { return condition; }

/// The exponent of 2 in p - 1.
template <class M>
inline constexpr int kTwoAdicity = [] {
  int exponent = 1;
  while (!M::kValue.bit(exponent)) ++exponent;
  return exponent;
}();

/// A root of unity of the order 2^kTwoAdicity.
template <class F>
WARPMSM_INLINE F two_adic_root() {
  constexpr auto odd_part = F::M::kValue >> kTwoAdicity<typename F::M>;
  return power(F::template constant<typename F::Int{F::Params::kNonResidue}>(), odd_part);
}

/// Logarithms among the roots of unity whose order is a power of two, for the host. Finding each
/// half of n bits in turn takes about n log n products, where a bit at a time takes n^2 / 2. No
/// value is looked up, so it also serves the lanes.
template <class F>
class TwoAdicLogs {
  static constexpr int kAdicity = kTwoAdicity<typename F::M>;
  using Bit = decltype(equal_lanes(F{}, F{}));

 public:
  /// root / sqrt(excess), for an `excess` whose order divides 2^(kAdicity - 1).
  static F divide_by_root_of(const F& root, const F& excess) {
    const TwoAdicLogs& logs = util::made_once([] { return TwoAdicLogs(); });
    Bit bits[kAdicity - 1];
    logs.find(excess, kAdicity - 1, bits);
    return logs.times_power(root, kAdicity, bits, kAdicity - 1);
  }

 private:
  WARPMSM_NO_INLINE TwoAdicLogs() {
    roots_[kAdicity] = two_adic_root<F>();
    for (int k = kAdicity; k > 0; --k) roots_[k - 1] = square(roots_[k]);
  }

  /// Writes the `count` bits of the e for which value * roots_[count]^e is 1, from the lowest.
  WARPMSM_NO_INLINE void find(const F& value, int count, Bit* bits) const {
    if (count == 1) {
      bits[0] = !equal_lanes(value, F::one());
      return;
    }
    const int high = count / 2;
    const int low = count - high;
    F without_high = square(value);
    for (int i = 1; i < high; ++i) without_high = square(without_high);
    find(without_high, low, bits);
    find(times_power(value, count, bits, low), high, bits + low);
  }

  /// value * roots_[k]^e, where e has those `count` bits.
  WARPMSM_NO_INLINE F times_power(F value, int k, const Bit* bits, int count) const {
    for (int i = 0; i < count; ++i) {
      if (in_any_lane(bits[i]))
        value = choose(bits[i], compact_product(value, roots_[k - i]), value);
    }
    return value;
  }

  /// roots_[k] has the order 2^k, and is the square of the next.
  F roots_[kAdicity + 1];
};

/// A square root of `a` if it has one, otherwise some other element: the caller checks by
/// squaring. One power when p = 3 mod 4; otherwise Tonelli-Shanks, with `Params::kNonResidue`.
template <class F>
WARPMSM_OUT_OF_LINE F square_root_candidate(const F& a) {
  using Int = typename F::Int;
  constexpr int kAdicity = kTwoAdicity<typename F::M>;
  constexpr Int odd_part = F::M::kValue >> kAdicity;
  constexpr Int half_odd_part = odd_part >> 1;

  const F partial = power(a, half_odd_part);
  F root = compact_product(a, partial);
  if constexpr (kAdicity > 1) {
    // root^2 = a * excess throughout.
    F excess = compact_product(root, partial);
#ifdef __CUDACC__
    // A GPU has no table of roots. Each step halves the bound on the order of `excess`.
    F unity = two_adic_root<F>();
    WARPMSM_NO_UNROLL
    for (int order_bits = kAdicity - 1; order_bits > 0; --order_bits) {
      F sign = excess;
      WARPMSM_NO_UNROLL
      for (int i = 1; i < order_bits; ++i) sign = square(sign);
      const auto is_one = equal_lanes(sign, F::one());
      if (in_any_lane(!is_one)) root = choose(is_one, root, compact_product(root, unity));
      unity = compact_product(unity, unity);
      if (in_any_lane(!is_one)) excess = choose(is_one, excess, compact_product(excess, unity));
    }
#else
    root = TwoAdicLogs<F>::divide_by_root_of(root, excess);
#endif
  }
  return root;
}

/// The root x + y u has x^2 and (y u)^2 as the two values of (a0 +- sqrt(norm)) / 2, in an order
/// that only trying reveals, and 2xy = a1. Two or three roots in Fp, and one or two inversions.
template <class F>
WARPMSM_FUNCTION Fp2<F> square_root_candidate(const Fp2<F>& a) {
  constexpr auto kHalf = F::M::kHalf + typename F::Int{1};
  F part_squared = (a.c[0] + square_root_candidate(a.norm())) * F::template constant<kHalf>();
  if (part_squared.is_zero()) part_squared = a.c[0];

  F root = square_root_candidate(part_squared);
  const auto is_x = equal_lanes(square(root), part_squared);
  if (in_any_lane(!is_x)) {
    const F divisor = square_root_candidate(-times_minus_u_squared(part_squared));
    root = choose(is_x, root, part_squared * inverse(divisor));
  }
  const F other = a.c[1] * inverse(root + root);
  return {choose(is_x, root, other), choose(is_x, other, root)};
}

}  // namespace warpmsm::math
