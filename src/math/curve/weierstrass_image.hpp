// The twisted Edwards curve -x^2 + y^2 = 1 + d x^2 y^2 as Y^2 = X^3 + aX + b, where a batch of
// affine additions takes 6 products each, and the code of the other curves.
//
// With c = -9 (d + 1), s = 6 (d - 1) and u = c (1 + y) / (1 - y):
//
//   X = u + s,   Y = 6u / x,   a = c^2 - 3 s^2.
//
// d is no square, so the map holds for every point. (0, 1) goes to the identity, and (0, -1) to
// (s, 0).
#pragma once

#include "math/curve/edwards.hpp"

namespace warpmsm::math {

/// Bases are stored on the image, and sums stay on the Edwards curve, whose doublings are cheaper.
template <class G, class Coordinates>
struct WeierstrassImage {
  using F = Coordinates;
  using Point = Extended<G, F>;
  using Sum = Point;
  using Stored = Affine<F>;

  static F a() { return square(c()) - square(s()) * F::template constant<typename F::Int{3}>(); }

  /// These take a Point or an affine one. A zero would spoil its batch. None branches, so lanes
  /// stay together.
  static F denominator(const auto& p) {
    const F product = (z_of(p) - p.y) * p.x;
    return choose(equal_lanes(product, F{}), F::one(), product);
  }

  static F scaled(const F& inverse) { return c() * inverse; }

  static Stored store(const auto& p, const F& scaled_inverse) {
    const F u_over_x = (z_of(p) + p.y) * scaled_inverse;
    const auto is_identity = equal_lanes(p.y, z_of(p));
    return {choose(is_identity, F{}, u_over_x * p.x + s()),
            choose(is_identity, F{}, six_times(times_z(u_over_x, p)))};
  }

  /// It takes 4 products.
  static Point to_point(const Stored& p) {
    if (p.y.is_zero()) return p.x.is_zero() ? Point{} : Point::from_affine({F{}, -F::one()});
    const F u = p.x - s();
    return Point::from({six_times(u), u + c(), p.y, u - c()});
  }

 private:
  using Int = typename F::Int;
  static constexpr Int kP = G::Base::kModulus;

  static consteval Int times(int factor, const Int& value) {
    Int product{};
    for (int i = 0; i < factor; ++i) product = add_modulo(product, value, kP);
    return product;
  }

  static F c() { return F::template constant<times(9, kP - G::kD - Int{1})>(); }
  static F s() { return F::template constant<times(6, G::kD - Int{1})>(); }

  static F z_of(const Point& p) { return p.z; }
  static F z_of(const EdwardsAffine<F>& /*p*/) { return F::one(); }
  static F times_z(const F& value, const Point& p) { return value * p.z; }
  static F times_z(const F& value, const EdwardsAffine<F>& /*p*/) { return value; }

  static F six_times(const F& value) {
    const F twice = value + value;
    return twice + twice + twice;
  }
};

}  // namespace warpmsm::math
