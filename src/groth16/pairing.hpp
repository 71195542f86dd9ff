// The optimal ate pairing of BN254 and BLS12-381, only to tell whether a product of pairings is 1.
// It runs a few times for each proof, so it is plain: its lines are affine, and its products dense.
#pragma once

#include <span>
#include <vector>

#include "groth16/fp12.hpp"
#include "math/curve/subgroup.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "math/groups/bls12_381.hpp"
#include "math/groups/bn254.hpp"

namespace warpmsm::groth16 {

/// G2 lies on the twist y^2 = x^3 + b / xi, and its point (x, y) stands for (x w^2, y w^3).
struct Bn254 {
  using G1 = math::bn254_g1;
  using G2 = math::bn254_g2;
  static constexpr bool kIsBn = true;
  static constexpr int kXi = 9;
};

/// G2 lies on the twist y^2 = x^3 + b xi, and its point (x, y) stands for (x / w^2, y / w^3).
struct Bls12381 {
  using G1 = math::bls12_381_g1;
  using G2 = math::bls12_381_g2;
  static constexpr bool kIsBn = false;
  static constexpr int kXi = 1;
};

template <class Curve>
class Pairing {
  using G2 = typename Curve::G2;

 public:
  using F = math::Fp<typename G2::Base, math::Limbs64>;
  using F2 = math::Fp2<F>;
  using Value = Fp12<F2, Curve::kXi>;

  /// The line y = slope x - offset.
  struct Line {
    F2 slope, offset;
  };
  using Lines = std::vector<Line>;

  struct Pair {
    math::Affine<F> p;
    /// Those of its point of G2.
    const Lines& lines;
  };

  /// The lines that Miller's loop meets, for a point of the subgroup. The identity has none.
  static Lines lines_of(const math::Affine<F2>& q) {
    Lines lines;
    if (q.is_identity()) return lines;
    math::Affine<F2> t = q;
    const auto follow = [&](const F2& rise, const F2& run, const F2& other_x) {
      const F2 slope = rise * math::inverse(run);
      const F2 offset = slope * t.x - t.y;
      lines.push_back({slope, offset});
      t.x = square(slope) - t.x - other_x;
      t.y = offset - slope * t.x;
    };
    const auto add = [&](const auto& point) { follow(point.y - t.y, point.x - t.x, point.x); };
    for (int bit = kLoop.bit_length() - 2; bit >= 0; --bit) {
      const F2 xx = square(t.x);
      follow(xx + xx + xx, t.y + t.y, t.x);
      if (kLoop.bit(bit)) add(q);
    }
    if constexpr (Curve::kIsBn) {
      const auto image = math::endomorphism<G2>(math::Xyzz<F2>::from_finite(q));
      add(image);
      add(-math::endomorphism<G2>(image));
    }
    return lines;
  }

  /// The product of the pairings, before their final power. The pairs share their squarings.
  static Value miller_loop(std::initializer_list<Pair> pairs) {
    Value value = Value::one();
    std::size_t step = 0;
    const auto take_next_lines = [&] {
      for (const auto& [p, lines] : pairs) {
        if (!p.is_identity() && !lines.empty()) value = value * evaluate(lines[step], p);
      }
      ++step;
    };
    for (int bit = kLoop.bit_length() - 2; bit >= 0; --bit) {
      value = square(value);
      take_next_lines();
      if (kLoop.bit(bit)) take_next_lines();
    }
    if constexpr (Curve::kIsBn) {
      take_next_lines();
      take_next_lines();
    }
    return value;
  }

  /// Whether a product of Miller loops is 1 after the power (p^12 - 1) / r. That is
  /// (p^6 - 1) (p^2 + 1) times the hard part, (p^4 - p^2 + 1) / r.
  static bool is_one(const Value& loops) {
    const Value unitary = conjugate(loops) * loops.inverted();
    return hard_power(frobenius(frobenius(unitary)) * unitary) == Value::one();
  }

 private:
  /// It is 6z + 2 on a BN curve and z on a BLS curve, for the seed z. A sign would only invert
  /// every pairing.
  static constexpr math::Integer<3> kLoop = [] {
    const auto z = math::convert<math::Integer<3>>(G2::kSeed);
    return Curve::kIsBn ? z + z + z + z + z + z + math::Integer<3>{2} : z;
  }();

  /// Up to a factor in a smaller field, which the final power removes.
  static Value evaluate(const Line& line, const math::Affine<F>& p) {
    Value value{};
    value[Curve::kIsBn ? 0 : 3] = {p.y, F{}};
    value[Curve::kIsBn ? 1 : 2] = line.slope * F2{-p.x, F{}};
    value[Curve::kIsBn ? 3 : 0] = line.offset;
    return value;
  }

  /// The power p. It multiplies w by w^(p - 1), whose square and cube, or their inverses, are the
  /// factors of G2's endomorphism.
  static Value frobenius(Value value) {
    const F2 x = F2::template constant<G2::kEndomorphismX>();
    const F2 y = F2::template constant<G2::kEndomorphismY>();
    const F2 ratio = Curve::kIsBn ? y * math::inverse(x) : x * math::inverse(y);
    F2 factor = F2::one();
    for (int i = 0; i < 6; ++i, factor = factor * ratio) value[i] = conjugate(value[i]) * factor;
    return value;
  }

  /// Each exponent is a polynomial in p and z, so it takes only a few powers by z.
  static Value hard_power(const Value& f) {
    using math::power;
    const auto over = [](const Value& a, const Value& b) { return a * conjugate(b); };
    if constexpr (Curve::kIsBn) {
      // p^3 + (6z^2 + 1) p^2 + (1 - s) p - (s + 12z^2 + 6z + 2), for s = 36z^3 + 18z^2 + 12z.
      const Value z6 = power(power(f, G2::kSeed), {6});
      const Value zz6 = power(z6, G2::kSeed);
      const Value s = power(power(zz6, G2::kSeed), {6}) * power(zz6, {3}) * square(z6);
      const Value top = frobenius(frobenius(frobenius(f) * zz6 * f) * over(f, s));
      return over(top, s * square(zz6 * f) * z6);
    } else {
      // Three times the hard part is (z - 1)^2 (z + p) (z^2 + p^2 - 1) + 3. The seed is negative.
      const auto by_z = [](const Value& a) { return conjugate(power(a, G2::kSeed)); };
      Value g = over(by_z(f), f);
      g = over(by_z(g), g);
      g = by_z(g) * frobenius(g);
      return over(by_z(by_z(g)) * frobenius(frobenius(g)), g) * power(f, {3});
    }
  }
};

}  // namespace warpmsm::groth16
