// Points on y^2 = x^3 + b in projective coordinates, with the branch-free addition of Renes,
// Costello and Batina. It shares no addition law with Xyzz, so each checks the other.
#pragma once

#include "math/affine.hpp"
#include "math/powers.hpp"

namespace warpmsm::math {

/// The point (x / z, y / z) of group G. The law fails only when the two points differ by a point
/// of order 2, so never within the prime-order subgroup.
template <class G, class F>
struct Projective {
  F x{};
  F y = F::one();
  F z{};

  static Projective from_affine(const Affine<F>& p) {
    return p.is_identity() ? Projective{} : Projective{p.x, p.y, F::one()};
  }

  Affine<F> to_affine() const {
    const F scale = inverse(z);  // Zero for the identity, which gives (0, 0).
    return {x * scale, y * scale};
  }

  /// 12M and two products by 3b.
  Projective& operator+=(const Projective& q) {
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
};

}  // namespace warpmsm::math
