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

template <class G, class F>
Affine<F> generator() {
  return {F::template constant<G::kGeneratorX>(), F::template constant<G::kGeneratorY>()};
}

}  // namespace warpmsm::math
