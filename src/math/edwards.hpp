// y^2 = x^3 + 1 as the twisted Edwards curve -u^2 + v^2 = 1 + d u^2 v^2, where a mixed addition
// takes 7 products and no branch. The map is Botrel and El Housni's, and the formulas are those of
// Hisil, Wong, Carter and Dawson.
//
// With s^2 = 3, f^2 = 3 - 2s and d = 7 + 4s:  u = f (x + 1) / y,  v = (x + 1 - s) / (x + 1 + s).
//
// d is a square, so the law is not complete. Points of odd order are safe. Otherwise an addition
// may give (0, 0, 0, 0), which survives all later operations; any result with z != 0 is right.
#pragma once

#include "math/xyzz.hpp"

namespace warpmsm::math {

template <class G>
concept HasEdwardsForm = requires { G::kEdwardsS; };

/// A base as (v - u, v + u, 2d uv).
template <class F>
struct EdwardsBase {
  F difference, sum, scaled_product;

  WARPMSM_INLINE EdwardsBase operator-() const { return {sum, difference, -scaled_product}; }
};

/// The point (x / z, y / z), where t = xy / z. The default is the identity.
template <class G, class F>
struct Extended {
  F x{};
  F y = F::one();
  F t{};
  F z = F::one();

  static WARPMSM_INLINE F twice_d() {
    const F s = F::template constant<G::kEdwardsS>();
    const F d = F::template constant<typename F::Int{7}>() + (s + s) + (s + s);
    return d + d;
  }

  WARPMSM_INLINE bool is_identity() const { return x.is_zero() && y == z && !z.is_zero(); }

  /// Even a bucket's first point needs a product, for t, so no addition is free.
  WARPMSM_INLINE bool add_if_free(const EdwardsBase<F>& /*q*/) { return false; }

  /// 7M.
  WARPMSM_INLINE void add_finite(const EdwardsBase<F>& q) {
    const F c = t * q.scaled_product;
    combine((y - x) * q.difference, (y + x) * q.sum.after(c), c, z + z);
  }

  /// 9M.
  WARPMSM_FUNCTION Extended& operator+=(const Extended& q) {
    if (q.is_identity()) return *this;
    if (is_identity()) return *this = q;
    combine((y - x) * (q.y - q.x), (y + x) * (q.y + q.x), t * q.t * twice_d(), (z + z) * q.z);
    return *this;
  }

  /// 4M + 4S.
  WARPMSM_FUNCTION Extended doubled() const {
    if (is_identity()) return *this;
    const F xx = square(x);
    const F yy = square(y);
    const F zz = square(z);
    const F g = yy - xx;
    const F h = -(xx + yy);
    return from_factors(square(x + y) + h, g - zz - zz, g, h);
  }

 private:
  static WARPMSM_INLINE Extended from_factors(const F& e, const F& f, const F& g, const F& h) {
    const F ef = e * f;
    const F gh = g * h;
    return {ef, gh, e * h.after(ef), g * f.after(gh)};
  }

  WARPMSM_INLINE void combine(const F& a, const F& b, const F& c, const F& d) {
    *this = from_factors(b - a, d - c, d + c, b + a);
  }
};

/// The form. Its members are those of Weierstrass.
template <class G, class Field>
struct Edwards {
  using Group = G;
  using F = Field;
  using Stored = EdwardsBase<F>;
  using Sum = Extended<G, F>;
  template <class OtherField>
  using Over = Edwards<G, OtherField>;
  static constexpr bool kZeroedSumIsIdentity = false;

  /// Zero for the three points of order 2 and two of order 4, which the map does not cover.
  static WARPMSM_INLINE F denominator(const Xyzz<F>& p) {
    if (p.is_identity()) return F::one();
    return compact_product(compact_product(p.y, p.zz), p.x + p.zz + compact_product(s(), p.zz));
  }

  static WARPMSM_INLINE Stored store(const Xyzz<F>& p, const F& inverse) {
    if (p.is_identity()) return {F::one(), F::one(), F{}};
    const F shifted = p.x + p.zz;
    const F offset = compact_product(s(), p.zz);
    const F u = product(inverse, shifted + offset, f(), shifted, p.zzz);
    const F v = product(inverse, shifted - offset, p.y, p.zz);
    return {v - u, v + u, product(u, v, Sum::twice_d())};
  }

  static Xyzz<F> to_xyzz(const Stored& p) {
    return from_projective(p.sum - p.difference, p.sum + p.difference, F::one() + F::one());
  }

  static Xyzz<F> to_xyzz(const Sum& p) { return from_projective(p.x, p.y, p.z); }
  static bool has_failed(const Sum& sum) { return sum.z.is_zero(); }

 private:
  static WARPMSM_INLINE F s() { return F::template constant<G::kEdwardsS>(); }
  static WARPMSM_INLINE F f() { return F::template constant<G::kEdwardsF>(); }

  template <class... Rest>
  static WARPMSM_INLINE F product(F first, const Rest&... rest) {
    ((first = compact_product(first, rest)), ...);
    return first;
  }

  /// From (u / w, v / w).
  static Xyzz<F> from_projective(const F& u, const F& v, const F& w) {
    if (u.is_zero()) return v == w ? Xyzz<F>{} : Xyzz<F>::from_affine({-F::one(), F{}});
    const F z = (w - v) * u;
    const F common = s() * (w + v);
    const F zz = square(z);
    return {(common * u - z) * z, common * f() * w * zz, zz, zz * z};
  }
};

}  // namespace warpmsm::math
