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

/// A root of unity of the order 2^kTwoAdicity. The host keeps it, since it takes a power.
template <class F>
WARPMSM_INLINE F two_adic_root() {
  const auto compute = [] {
    constexpr auto odd_part = F::M::kValue >> kTwoAdicity<typename F::M>;
    return power(F::template constant<typename F::Int{F::Params::kNonResidue}>(), odd_part);
  };
#ifdef __CUDACC__
  return compute();
#else
  return util::made_once(compute);
#endif
}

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
    // root^2 = a * excess throughout. Each step halves the bound on the order of `excess`.
    F excess = compact_product(root, partial);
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
