// Powers, inverses and square roots in any prime field.
#pragma once

#include "math/big_int.hpp"

namespace warpmsm::math {

template <class F>
WARPMSM_FUNCTION F power(const F& base, const typename F::Int& exponent) {
  F result = F::one();
  WARPMSM_NO_UNROLL
  for (int bit = exponent.bit_length() - 1; bit >= 0; --bit) {
    result = square(result);
    if (exponent.bit(bit)) result = result * base;
  }
  return result;
}

/// 1/a by Fermat's theorem; zero for zero.
template <class F>
WARPMSM_FUNCTION F inverse(const F& a) {
  constexpr auto exponent = F::M::kValue - typename F::Int{2};
  return power(a, exponent);
}

/// The exponent of 2 in p - 1.
template <class M>
inline constexpr int kTwoAdicity = [] {
  int exponent = 1;
  while (!M::kValue.bit(exponent)) ++exponent;
  return exponent;
}();

/// A square root of `a` if it has one, otherwise some other element: the caller checks by
/// squaring. One power when p = 3 mod 4; otherwise Tonelli-Shanks, with `Params::kNonResidue`.
template <class F>
WARPMSM_FUNCTION F square_root_candidate(const F& a) {
  using Int = typename F::Int;
  constexpr int kAdicity = kTwoAdicity<typename F::M>;
  constexpr Int odd_part = F::M::kValue >> kAdicity;
  constexpr Int half_odd_part = odd_part >> 1;

  const F partial = power(a, half_odd_part);
  F root = compact_product(a, partial);
  if constexpr (kAdicity > 1) {
    // root^2 = a * excess throughout. Each step halves the bound on the order of `excess`.
    F excess = compact_product(root, partial);
    F unity = power(F::from_integer(Int{F::Params::kNonResidue}), odd_part);
    WARPMSM_NO_UNROLL
    for (int order_bits = kAdicity - 1; order_bits > 0; --order_bits) {
      F sign = excess;
      WARPMSM_NO_UNROLL
      for (int i = 1; i < order_bits; ++i) sign = square(sign);
      const bool is_minus_one = !(sign == F::one());
      if (is_minus_one) root = compact_product(root, unity);
      unity = compact_product(unity, unity);
      if (is_minus_one) excess = compact_product(excess, unity);
    }
  }
  return root;
}

}  // namespace warpmsm::math
