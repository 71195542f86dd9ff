// Division modulo a prime by the divsteps of Bernstein and Yang, in variable time. It costs some
// seventy products, where Fermat's theorem takes five hundred. For the host.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "math/big_int.hpp"

namespace warpmsm::math {

template <class M>
class Divsteps {
  using Words = BigInt<std::uint64_t, M::Int::kWords / 2>;

 public:
  /// numerator / denominator, all below p. Zero if the denominator is.
  [[gnu::noinline]] static Words divide(const Words& numerator, const Words& denominator) {
    // Throughout, d * denominator = f * numerator and e * denominator = g * numerator, mod p.
    Number f = kP;
    Number g = split(denominator);
    Number d{};
    Number e = split(numerator);
    std::int64_t delta = 1;
    while (g != Number{}) {
      const Matrix steps = next_steps(delta, f[0], g[0]);
      apply<false>(steps, f, g);
      apply<true>(steps, d, e);
    }
    // Now f is 1 or -1, and d has grown by at most p in each round.
    if (f.back() < 0) d = combine(-1, d, 0);
    while (d.back() >= 0) d = combine(1, d, -1);
    while (d.back() < 0) d = combine(1, d, 1);
    return join(d);
  }

 private:
  /// Limbs of 62 bits leave room for a sum of products. The last is signed, and may be longer.
  static constexpr int kSteps = 62;
  static constexpr std::int64_t kMask = (std::int64_t{1} << kSteps) - 1;
  static constexpr int kLimbs = (M::kBits + 8) / kSteps + 1;
  using Number = std::array<std::int64_t, kLimbs>;

  /// 2^62 * (f', g') = (u f + v g, q f + r g).
  struct Matrix {
    std::int64_t u, v, q, r;
  };

  static constexpr Number split(const Words& value) {
    Number limbs{};
    for (int i = 0; i < kLimbs && i * kSteps < Words::kBits; ++i) {
      limbs[i] = static_cast<std::int64_t>(value.bits(i * kSteps, kSteps));
    }
    return limbs;
  }

  static Words join(const Number& limbs) {
    Words value{};
    for (int i = 0; i < kLimbs && i * kSteps < Words::kBits; ++i) {
      const int word = i * kSteps / 64;
      const __uint128_t shifted = static_cast<__uint128_t>(limbs[i]) << (i * kSteps % 64);
      value[word] |= static_cast<std::uint64_t>(shifted);
      if (word + 1 < Words::kWords) value[word + 1] |= static_cast<std::uint64_t>(shifted >> 64);
    }
    return value;
  }

  static constexpr Number kP = split(convert<Words>(M::kValue));

  /// The next 62 steps, which the low limbs decide. Unsigned words wrap as this needs.
  static Matrix next_steps(std::int64_t& delta, std::uint64_t f, std::uint64_t g) {
    std::uint64_t u = 1;
    std::uint64_t v = 0;
    std::uint64_t q = 0;
    std::uint64_t r = 1;
    for (int left = kSteps;;) {
      const int halvings = std::countr_zero(g | std::uint64_t{1} << left);
      g >>= halvings;
      u <<= halvings;
      v <<= halvings;
      delta += halvings;
      left -= halvings;
      if (left == 0) break;
      if (delta > 0) {
        delta = -delta;
        g = 0 - std::exchange(f, g);
        q = 0 - std::exchange(u, q);
        r = 0 - std::exchange(v, r);
      }
      // Until the next swap the steps only add f. f (f^2 - 2) is -1/f mod 64, so six go at once.
      const auto count = std::min<std::int64_t>({1 - delta, left, 6});
      const std::uint64_t times = g * f * (f * f - 2) & ((std::uint64_t{1} << count) - 1);
      g += times * f;
      q += times * u;
      r += times * v;
    }
    const auto as_signed = [](std::uint64_t word) { return static_cast<std::int64_t>(word); };
    return {as_signed(u), as_signed(v), as_signed(q), as_signed(r)};
  }

  /// Modulo p, a multiple of p makes the division by 2^62 exact.
  template <bool kModular>
  static void apply(const Matrix& m, Number& x, Number& y) {
    __int128_t sums[2]{};
    std::int64_t multiples[2]{};
    WARPMSM_UNROLL
    for (int i = 0; i < kLimbs; ++i) {
      sums[0] += __int128_t{m.u} * x[i] + __int128_t{m.v} * y[i];
      sums[1] += __int128_t{m.q} * x[i] + __int128_t{m.r} * y[i];
      for (int row = 0; row < 2; ++row) {
        if (kModular && i == 0) {
          multiples[row] = static_cast<std::int64_t>(
              static_cast<std::uint64_t>(sums[row]) * M::kNegativeInverse & kMask);
        }
        sums[row] += __int128_t{multiples[row]} * kP[i];
        if (i > 0) (row == 0 ? x : y)[i - 1] = static_cast<std::int64_t>(sums[row] & kMask);
        sums[row] >>= kSteps;
      }
    }
    x.back() = static_cast<std::int64_t>(sums[0]);
    y.back() = static_cast<std::int64_t>(sums[1]);
  }

  /// sign * x + times_p * p, for factors of at most 1 in size.
  static Number combine(int sign, Number x, int times_p) {
    std::int64_t carry = 0;
    for (int i = 0; i < kLimbs; ++i) {
      const std::int64_t sum = carry + sign * x[i] + times_p * kP[i];
      x[i] = i + 1 < kLimbs ? sum & kMask : sum;
      carry = sum >> kSteps;
    }
    return x;
  }
};

}  // namespace warpmsm::math
