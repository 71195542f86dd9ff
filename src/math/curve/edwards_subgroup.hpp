// Whether a point of an Edwards curve with 8r points lies in the subgroup of order r.
//
// The curve has one point of order 2, so its group is cyclic, and the subgroup holds the multiples
// of 8. The Tate pairing with a point T of order 8 is 1 on just those, and costs one power where
// multiplying by r costs nine (Koshelev). It is Miller's function of T, raised to (p - 1) / 8, so
// eighth powers are left out of that function.
//
// The lines below lie on v^2 = u^3 + 2 (d - 1) u^2 + c^2 u, where c = -(d + 1),
// u = c (1 + y) / (1 - y) and v = 2u / x. scripts/curve-constants derives their slopes, and checks
// each test on all eight cosets.
#pragma once

#include "math/curve/affine.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::math {

/// Whether `value` is a power with the exponent 2^kLog, which must divide p - 1. Zero is none.
template <int kLog, class F>
auto is_power(const F& value) {
  static_assert(kTwoAdicity<typename F::M> >= kLog);
  return equal_lanes(power(value, F::M::kValue >> kLog), F::one());
}

/// `kSlopeOfT` is that of the tangent at T, and `kSlopeOf2T` that at 2T.
template <class G, class F>
auto has_trivial_pairing(const EdwardsAffine<F>& p, const F& c) {
  const F above = F::one() + p.y;
  const F below = F::one() - p.y;
  const F slope_x = F::template constant<G::kSlopeOf2T>() * p.x;
  const F rest = above - F::template constant<G::kSlopeOfT>() * p.x * p.y;
  const F tangent_at_t = rest + rest + slope_x * below;
  const F tangent_at_2t = (F::one() + F::one() - slope_x) * p.x;
  const F squared = square((p.y + p.y) * tangent_at_t * below) * tangent_at_2t * below;
  return is_power<3>(square(squared) * c * above * below);
}

/// For p = 5 mod 8, where there is no eighth root of unity. A square root takes the point back
/// through the isogeny of degree 2, and fails unless it is a double. What is left is a pairing of
/// order 4 on v^2 = u (u + 4) (u - 4d), with a point whose tangent has twice `kSlopeOfT`.
template <class G, class F>
auto has_trivial_pairing_when_halved(const EdwardsAffine<F>& p, const F& c) {
  const F below = F::one() - p.y;
  const F radicand = c * (F::one() + p.y) * below;
  const F root = square_root_candidate(radicand);
  const F vertical = c * p.x * p.y + root;
  const F tangent =
      root * (vertical - below * p.x) - F::template constant<G::kSlopeOfT>() * below * vertical;
  const F cubed = vertical * p.x;
  return equal_lanes(square(root), radicand) & is_power<2>(square(tangent * cubed) * cubed * below);
}

/// For a point of the curve. In lanes, it says whether all of them are in the subgroup.
template <class G, class F>
bool in_edwards_subgroup(const EdwardsAffine<F>& p) {
  // Both functions are zero at the identity, and at no other point of the subgroup.
  const auto is_identity = equal_lanes(p.y, F::one());
  const F c = -(F::template constant<G::kD>() + F::one());
  if constexpr (G::kSubgroupTest == SubgroupTest::kByPairing) {
    return !in_any_lane(!(is_identity | has_trivial_pairing<G>(p, c)));
  } else {
    return !in_any_lane(!(is_identity | has_trivial_pairing_when_halved<G>(p, c)));
  }
}

}  // namespace warpmsm::math
