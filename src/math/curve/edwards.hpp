// Points on the twisted Edwards curve -x^2 + y^2 = 1 + d x^2 y^2, where a mixed addition takes 7
// products and no branch. The formulas are those of Hisil, Wong, Carter and Dawson. They have no
// exceptions unless d is a square.
// In costs, M is a multiplication in the field, and S a squaring.
#pragma once

#include "math/curve/affine.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::math {

/// A base as (y - x, y + x, 2d xy).
template <class F>
struct EdwardsBase {
  F difference, sum, scaled_product;

  WARPMSM_INLINE EdwardsBase operator-() const { return {sum, difference, -scaled_product}; }
};

/// The point (e / g, h / f), in which every formula ends.
template <class F>
struct Completed {
  F e, f, g, h;

  /// Twice (x / z, y / z). 4S.
  static WARPMSM_INLINE Completed doubling(const F& x, const F& y, const F& z) {
    const F xx = square(x);
    const F yy = square(y);
    const F zz = square(z);
    const F g = yy - xx;
    const F h = -(xx + yy);
    return {square(x + y) + h, g - zz - zz, g, h};
  }

  /// From the products of two points' y - x, y + x, 2d t and 2z.
  static WARPMSM_INLINE Completed addition(const F& a, const F& b, const F& c, const F& d) {
    return {b - a, d - c, d + c, b + a};
  }
};

/// The point (x / z, y / z), where t = xy / z. The default is the identity.
template <class G, class F>
struct Extended {
  F x{};
  F y = F::one();
  F t{};
  F z = F::one();

  static WARPMSM_INLINE F twice_d() {
    if constexpr (IsEdwards<G>) {
      constexpr auto kTwice = add_modulo(G::kD, G::kD, G::Base::kModulus);
      return F::template constant<kTwice>();
    } else {  // See edwards_image.hpp.
      const F s = F::template constant<G::kEdwardsS>();
      const F d = F::template constant<typename F::Int{7}>() + (s + s) + (s + s);
      return d + d;
    }
  }

  static WARPMSM_INLINE Extended from_affine(const EdwardsAffine<F>& p) {
    return {p.x, p.y, p.x * p.y, F::one()};
  }

  /// 4M.
  static WARPMSM_INLINE Extended from(const Completed<F>& p) {
    const F ef = p.e * p.f;
    const F gh = p.g * p.h;
    return {ef, gh, p.e * p.h.after(ef), p.g * p.f.after(gh)};
  }

  WARPMSM_INLINE bool is_identity() const { return x.is_zero() && y == z && !z.is_zero(); }
  WARPMSM_INLINE Extended operator-() const { return {-x, y, -t, z}; }

  /// Even a bucket's first point needs a product, for t, so no addition is free.
  WARPMSM_INLINE bool add_if_free(const EdwardsBase<F>& /*q*/) { return false; }

  /// 7M.
  WARPMSM_INLINE void add_finite(const EdwardsBase<F>& q) { *this = from(plus(q, z + z)); }

  /// 3M, given twice the product of both points' z.
  WARPMSM_INLINE Completed<F> plus(const EdwardsBase<F>& q, const F& twice_zz) const {
    const F c = t * q.scaled_product;
    return Completed<F>::addition((y - x) * q.difference, (y + x) * q.sum.after(c), c, twice_zz);
  }

  /// 9M.
  WARPMSM_INLINE Extended finite_sum(const Extended& q) const {
    return from(Completed<F>::addition((y - x) * (q.y - q.x), (y + x) * (q.y + q.x),
                                       t * q.t * twice_d(), (z + z) * q.z));
  }

  WARPMSM_FUNCTION Extended& operator+=(const Extended& q) {
    if (q.is_identity()) return *this;
    return *this = is_identity() ? q : finite_sum(q);
  }

  WARPMSM_FUNCTION Extended doubled() const { return is_identity() ? *this : twice(); }

  /// The same with no branch. 4M + 4S.
  WARPMSM_INLINE Extended twice() const { return from(Completed<F>::doubling(x, y, z)); }

  /// The point as an addend, without dividing by z. The caller must allow for z.
  WARPMSM_INLINE EdwardsBase<F> as_base() const { return {y - x, y + x, t * twice_d()}; }
};

/// How convert_batch makes the points of an Edwards group affine.
template <class G, class Coordinates>
struct ToEdwardsAffine {
  using Group = G;
  using F = Coordinates;
  using Point = Extended<G, F>;
  using Stored = EdwardsAffine<F>;

  /// Only unchecked points that are off the curve lead to z = 0. They must not spoil their batch.
  static WARPMSM_INLINE F denominator(const Point& p) { return p.z.is_zero() ? F::one() : p.z; }
  static WARPMSM_INLINE Stored store(const Point& p, const F& inverse) {
    return {p.x * inverse, p.y * inverse};
  }
};

/// The PointForm of an Edwards group. See forms.hpp.
template <class G, class Coordinates>
struct Edwards : ToEdwardsAffine<G, Coordinates> {
  using F = Coordinates;
  using Stored = EdwardsBase<F>;
  using Sum = Extended<G, F>;
  template <class OtherField>
  using Over = Edwards<G, OtherField>;
  static constexpr Form kKind = Form::kEdwards;
  static constexpr bool kZeroedSumIsIdentity = false;

  static WARPMSM_INLINE Stored from_affine(const EdwardsAffine<F>& p) {
    return Sum::from_affine(p).as_base();
  }

  static WARPMSM_INLINE Stored store(const Sum& p, const F& inverse) {
    return from_affine(ToEdwardsAffine<G, F>::store(p, inverse));
  }

  static WARPMSM_INLINE Sum to_point(const Stored& p) {
    const F x = p.sum - p.difference;
    const F y = p.sum + p.difference;
    return {x + x, y + y, x * y, F::template constant<typename F::Int{4}>()};
  }

  static Sum to_point(const Sum& p) { return p; }
};

}  // namespace warpmsm::math
