// Affine points on y^2 = x^3 + b.
#pragma once

#include "math/portability.hpp"

namespace warpmsm::math {

/// The identity is (0, 0), which lies on no such curve.
template <class F>
struct Affine {
  F x, y;

  WARPMSM_INLINE bool is_identity() const { return y.is_zero() && x.is_zero(); }
  WARPMSM_INLINE Affine operator-() const { return {x, -y}; }
};

/// The constant b of group G's curve.
template <class G, class F>
WARPMSM_INLINE F curve_constant() {
  F b = F::one();  // A few additions cost less than a conversion.
  WARPMSM_NO_UNROLL
  for (unsigned i = 1; i < G::kB; ++i) b = b + F::one();
  return b;
}

template <class G, class F>
Affine<F> generator() {
  return {F::from_integer(G::kGeneratorX), F::from_integer(G::kGeneratorY)};
}

}  // namespace warpmsm::math
