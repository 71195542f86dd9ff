// Points on y^2 = x^3 + b in XYZZ coordinates, the cheapest for adding affine points into a sum.
// The formulas are madd-2008-s, add-2008-s and dbl-2008-s-1 of the Explicit-Formulas Database.
// In costs, M is a multiplication in the field, and S a squaring.
#pragma once

#include <cstdint>

#include "math/curve/affine.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::math {

/// The point (x / zz, y / zzz), where zz^3 = zzz^2. Any value with zz = 0 is the identity, so
/// zeroed memory is. Every operation is right for all points of the curve.
template <class F>
struct Xyzz {
  F x, y, zz, zzz;

  static WARPMSM_INLINE Xyzz from_finite(const Affine<F>& p) {
    return {p.x, p.y, F::one(), F::one()};
  }

  static WARPMSM_INLINE Xyzz from_affine(const Affine<F>& p) {
    return p.is_identity() ? Xyzz{} : from_finite(p);
  }

  WARPMSM_INLINE bool is_identity() const { return zz.is_zero(); }
  WARPMSM_INLINE Xyzz operator-() const { return {x, -y, zz, zzz}; }

  /// Adds q if that takes no arithmetic, and says whether it did.
  WARPMSM_INLINE bool add_if_free(const Affine<F>& q) {
    if (q.is_identity()) return true;
    if (!is_identity()) return false;
    *this = from_finite(q);
    return true;
  }

  /// Adds q, where neither point is the identity. 8M + 2S, less one reduction.
  WARPMSM_INLINE void add_finite(const Affine<F>& q) {
    add_by_differences(q.x * zz - x, q.y * zzz - y);
  }

  WARPMSM_INLINE Xyzz& operator+=(const Affine<F>& q) {
    if (!add_if_free(q)) add_finite(q);
    return *this;
  }

  /// The sum with q, where neither point is the identity. 12M + 2S, less one reduction.
  WARPMSM_INLINE Xyzz finite_sum(const Xyzz& q) const {
    Xyzz sum{x * q.zz, y * q.zzz, zz * q.zz, zzz * q.zzz};
    sum.add_by_differences(q.x * zz - sum.x, q.y * zzz - sum.y);
    return sum;
  }

  WARPMSM_FUNCTION Xyzz& operator+=(const Xyzz& q) {
    if (q.is_identity()) return *this;
    return *this = is_identity() ? q : finite_sum(q);
  }

  WARPMSM_FUNCTION Xyzz doubled() const { return is_identity() ? *this : twice(); }

  /// The same with no branch. 6M + 3S, less one reduction.
  WARPMSM_INLINE Xyzz twice() const {
    Xyzz result = *this;
    const F xx = square(x);
    result.follow_line(y + y, xx + xx + xx, true);
    return result;
  }

  /// One inversion.
  Affine<F> to_affine() const { return to_affine(inverse(zzz)); }

  WARPMSM_INLINE Affine<F> to_affine(const F& inverse_of_zzz) const {
    if (is_identity()) return {};
    const F inverse_of_z = compact_product(zz, inverse_of_zzz);
    return {compact_product(x, compact_product(inverse_of_z, inverse_of_z)),
            compact_product(y, inverse_of_zzz)};
  }

 private:
  /// Adds the point whose coordinates, on this point's scale, are (x + dx, y + dy). Opposite
  /// points need no case of their own: dx = 0 makes zz zero.
  WARPMSM_INLINE void add_by_differences(F dx, F dy) {
    bool tangent = false;
    // The identity comes only from a GPU lane that has nothing to add, and would delay its warp.
    if (dx.is_zero() && dy.is_zero() && !is_identity()) [[unlikely]] {
      const F xx = compact_product(x, x);
      dx = y + y;
      dy = xx + xx + xx;
      tangent = true;
    }
    follow_line(dx, dy, tangent);
  }

  /// What addition and doubling share: moves to the reflection of the third point on the line of
  /// slope rise / run. 6M + 2S.
  WARPMSM_INLINE void follow_line(const F& run, const F& rise, bool tangent) {
    const F run2 = square(run);
    const F run3 = run * run2;
    const F scaled_x = x * run2;
    zz = zz * run2.after(run3);
    x = square(rise.after(scaled_x)) - scaled_x - scaled_x;
    if (!tangent) x = x - run3;
    zzz = zzz * run3.after(zz);
    y = difference_of_products(rise, scaled_x - x, y, run3);
  }
};

}  // namespace warpmsm::math
