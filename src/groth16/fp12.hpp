// The field of a pairing's values, as the tower Fp6 = Fp2[v] / (v^3 - xi) and
// Fp12 = Fp6[w] / (w^2 - v), where xi = kXi + u.
#pragma once

#include "math/field/fp2.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::groth16 {

/// c[0] + c[1] v + c[2] v^2.
template <class F2, int kXi>
struct Fp6 {
  static_assert(kXi == 1 || kXi == 9);

  F2 c[3];

  static F2 times_xi(const F2& a) {
    F2 scaled = a;
    if constexpr (kXi == 9) {
      for (int i = 0; i < 3; ++i) scaled = scaled + scaled;
      scaled = scaled + a;
    }
    return scaled + F2{-a.c[1], a.c[0]};
  }

  Fp6 times_v() const { return {times_xi(c[2]), c[0], c[1]}; }
  Fp6 operator-() const { return Fp6{} - *this; }
  bool operator==(const Fp6&) const = default;

  friend WARPMSM_OUT_OF_LINE Fp6 operator+(Fp6 a, const Fp6& b) {
    for (int i = 0; i < 3; ++i) a.c[i] = a.c[i] + b.c[i];
    return a;
  }

  friend WARPMSM_OUT_OF_LINE Fp6 operator-(Fp6 a, const Fp6& b) {
    for (int i = 0; i < 3; ++i) a.c[i] = a.c[i] - b.c[i];
    return a;
  }

  /// Six products in Fp2, by Karatsuba's method.
  friend WARPMSM_OUT_OF_LINE Fp6 operator*(const Fp6& a, const Fp6& b) {
    const F2 like[]{a.c[0] * b.c[0], a.c[1] * b.c[1], a.c[2] * b.c[2]};
    const auto cross = [&](int i, int j) {
      return (a.c[i] + a.c[j]) * (b.c[i] + b.c[j]) - like[i] - like[j];
    };
    return {like[0] + times_xi(cross(1, 2)), cross(0, 1) + times_xi(like[2]),
            cross(0, 2) + like[1]};
  }

  /// A value times the product of its other two conjugates lies in Fp2.
  Fp6 inverted() const {
    const Fp6 others{square(c[0]) - times_xi(c[1] * c[2]), times_xi(square(c[2])) - c[0] * c[1],
                     square(c[1]) - c[0] * c[2]};
    return others * Fp6{math::inverse((*this * others).c[0])};
  }
};

/// even + odd w.
template <class F2, int kXi>
struct Fp12 {
  using Half = Fp6<F2, kXi>;
  /// For math::power. No exponent is longer than a curve's seed.
  using Int = math::Integer<2>;

  Half even, odd;

  static Fp12 one() { return {{F2::one()}, {}}; }

  /// The coefficient of w^i.
  F2& operator[](int i) { return (i % 2 == 0 ? even : odd).c[i / 2]; }

  bool operator==(const Fp12&) const = default;

  /// The power p^6, which is the inverse of any value whose order divides p^6 + 1.
  friend Fp12 conjugate(const Fp12& a) { return {a.even, -a.odd}; }

  friend WARPMSM_OUT_OF_LINE Fp12 operator*(const Fp12& a, const Fp12& b) {
    const Half evens = a.even * b.even;
    const Half odds = a.odd * b.odd;
    return {evens + odds.times_v(), (a.even + a.odd) * (b.even + b.odd) - evens - odds};
  }

  friend WARPMSM_OUT_OF_LINE Fp12 square(const Fp12& a) {
    const Half cross = a.even * a.odd;
    return {(a.even + a.odd) * (a.even + a.odd.times_v()) - cross - cross.times_v(), cross + cross};
  }

  Fp12 inverted() const {
    const Half scale = (even * even - (odd * odd).times_v()).inverted();
    return {even * scale, -odd * scale};
  }
};

}  // namespace warpmsm::groth16
