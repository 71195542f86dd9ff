// Checks points against their curve's equation, and solves it for those that were compressed.
#pragma once

#include "math/curve/affine.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::math {

/// Whether the point is on the curve. If `compressed`, only its x is set, and y becomes either
/// root.
template <class G, class F>
WARPMSM_INLINE bool complete_and_check(Affine<F>& point, bool compressed) {
  const F y_squared = square(point.x) * point.x + F::template constant<G::kB>();
  if (compressed) point.y = square_root_candidate(y_squared);
  return square(point.y) == y_squared;
}

/// The same, where what is set is the point's y.
template <class G, class F>
WARPMSM_INLINE bool complete_and_check(EdwardsAffine<F>& point, bool compressed) {
  const F yy = square(point.y);
  const F above = yy - F::one();
  const F below = yy * F::template constant<G::kD>() + F::one();  // Never zero.
  if (compressed) point.x = square_root_candidate(above * inverse(below));
  return square(point.x) * below == above;
}

}  // namespace warpmsm::math
