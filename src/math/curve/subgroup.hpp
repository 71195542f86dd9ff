// Whether a point of y^2 = x^3 + b lies in the subgroup of order r. For an Edwards curve, see
// edwards_subgroup.hpp.
//
// Each test applies a short polynomial in an endomorphism e to the point, whose kernel on the curve
// is exactly that subgroup. scripts/curve-constants proves this for each group, from the degree.
#pragma once

#include "math/curve/multiples.hpp"
#include "math/curve/xyzz.hpp"
#include "math/groups/group_traits.hpp"
#include "math/scalar/glv.hpp"

namespace warpmsm::math {

/// The endomorphism e. Over Fp it multiplies x by a cube root of unity. Over Fp2 it is the twisted
/// Frobenius map.
template <class G, class F>
WARPMSM_INLINE Xyzz<F> endomorphism(const Xyzz<F>& p) {
  const F& x_factor = F::template constant<G::kEndomorphismX>();
  if constexpr (G::kDegree == 1) {
    return {p.x * x_factor, p.y, p.zz, p.zzz};
  } else {
    const F& y_factor = F::template constant<G::kEndomorphismY>();
    return {conjugate(p.x) * x_factor, conjugate(p.y) * y_factor, conjugate(p.zz),
            conjugate(p.zzz)};
  }
}

/// Whether a * p = b * e(p), where e is GLV's map and r = a^2 + ab + b^2. The products share their
/// doublings, which are half as many as the bits of r.
template <class G, class Point>
WARPMSM_INLINE bool has_glv_eigenvalue(const Point& p) {
  constexpr auto a = G::Scalar::kNormA;
  constexpr auto b = G::Scalar::kNormB;
  Point minus_image = p;
  minus_image.x = p.x * cube_root<G, decltype(p.x)>();
  minus_image.y = -p.y;
  Point sum{};
  WARPMSM_NO_UNROLL
  for (int bit = a.bit_length() - 1; bit >= 0; --bit) {
    sum = sum.doubled();
    if (a.bit(bit)) sum += p;
    if (b.bit(bit)) sum += minus_image;
  }
  return sum.is_identity();
}

/// `Point` is Xyzz, or derives from it. A test with the seed z takes 64 doublings for each factor
/// of z.
template <class G, class Point>
WARPMSM_INLINE bool in_subgroup([[maybe_unused]] const Point& p) {
  if constexpr (G::kSubgroupTest == SubgroupTest::kNotNeeded) {
    return true;
  } else if constexpr (G::kSubgroupTest == SubgroupTest::kByGlv) {
    return has_glv_eigenvalue<G>(p);
  } else {
    constexpr auto z = G::kSeed;
    const auto e = [](const Point& q) { return Point{endomorphism<G>(q)}; };
    const auto plus = [](Point sum, const Point& q) {
      sum += q;
      return sum;
    };
    const Point zp = multiple(p, z);
    if constexpr (G::kSubgroupTest == SubgroupTest::kBls12) {
      // z^2 + e, or |z| + e over Fp2 (Scott).
      return plus(G::kDegree == 1 ? multiple(zp, z) : zp, e(p)).is_identity();
    } else if constexpr (G::kSubgroupTest == SubgroupTest::kBn) {
      // z + 1 + z e + z e^2 - 2z e^3 (Dai et al.).
      Point sum{-zp.doubled()};
      WARPMSM_NO_UNROLL
      for (int i = 0; i < 3; ++i) sum = plus(e(sum), zp);
      return plus(sum, p).is_identity();
    } else {
      // z + 1 + (z^3 - z^2 + 1) e (El Housni and Guillevic).
      const Point cubic = plus(multiple(multiple(plus(Point{-p}, zp), z), z), p);
      return plus(plus(e(cubic), zp), p).is_identity();
    }
  }
}

}  // namespace warpmsm::math
