// Points in projective coordinates, with a branch-free addition: Renes, Costello and Batina's, or
// on an Edwards curve Bernstein and Lange's. The fast points share no law with it, so each checks
// the other.
#pragma once

#include "math/curve/affine.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::math {

/// The point (x / z, y / z) of group G. The Weierstrass law fails only when the two points differ
/// by a point of order 2, so never within the prime-order subgroup.
template <class G, class F>
struct Projective {
  F x{};
  F y = F::one();
  F z = IsEdwards<G> ? F::one() : F{};

  static Projective from_affine(const Affine<F>& p) {
    return p.is_identity() ? Projective{} : Projective{p.x, p.y, F::one()};
  }

  static Projective from_affine(const EdwardsAffine<F>& p) { return {p.x, p.y, F::one()}; }

  /// A failed addition leaves (0 : 0 : 0), and so does every later one.
  bool has_failed() const { return y.is_zero() && z.is_zero(); }
  bool is_identity() const { return x.is_zero() && z == Projective{}.z * y && !has_failed(); }

  AffinePoint<G, F> to_affine() const {
    const F scale = inverse(z);  // Zero for the identity, which gives (0, 0).
    return {x * scale, y * scale};
  }

  Projective& operator+=(const Projective& q)
    requires IsEdwards<G>
  {
    const F zz = z * q.z;
    const F xx = x * q.x;
    const F yy = y * q.y;
    const F twist = F::template constant<G::kD>() * xx * yy;
    const F below = zz * zz - twist;
    const F above = zz * zz + twist;
    return *this = {zz * below * (x * q.y + y * q.x), zz * above * (yy + xx), below * above};
  }

  /// 12M and two products by 3b.
  Projective& operator+=(const Projective& q)
    requires(!IsEdwards<G>)
  {
    const F b = F::template constant<G::kB>();
    const F b3 = b + b + b;
    const F xx = x * q.x;
    const F yy = y * q.y;
    const F zz = z * q.z;
    const F xy = (x + y) * (q.x + q.y) - xx - yy;
    const F yz = (y + z) * (q.y + q.z) - yy - zz;
    const F xz = (x + z) * (q.x + q.z) - xx - zz;
    const F scaled_zz = b3 * zz;
    const F u = yy - scaled_zz;
    const F v = yy + scaled_zz;
    const F w = b3 * xz;
    const F t = xx + xx + xx;
    return *this = {xy * u - yz * w, u * v + t * w, yz * v + t * xy};
  }

  Projective doubled() const { return Projective(*this) += *this; }

  /// By double-and-add, from the top bit.
  template <class Int>
  Projective times(const Int& factor) const {
    if (factor.is_zero()) return {};
    Projective product = *this;
    for (int bit = factor.bit_length() - 2; bit >= 0; --bit) {
      product = product.doubled();
      if (factor.bit(bit)) product += *this;
    }
    return product;
  }
};

}  // namespace warpmsm::math
