// The NTT's butterflies on 64-bit limbs, for a modulus with room for 5p. Values stay below 4.2p, so
// no sum needs a comparison.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "math/field/limbs64.hpp"

namespace warpmsm::math {

template <class M, class Rows>
class Butterflies64 {
  static_assert(M::fits(5));
  using Products = Products64<M, Rows>;

 public:
  using Rep = Limbs64::Rep<M>;

  /// Making it takes what one product then saves.
  struct Twiddle {
    Twiddle() = default;
    explicit Twiddle(const Rep& below_p)
        : value(below_p), halfway(Products::reduce_halfway(below_p)) {}

    Rep value;
    Rep halfway;
  };

  /// The same element, below 1.13p.
  [[gnu::always_inline]] static Rep shrink(Rep value) {
    Limbs64::subtract(value, kMultiples[value[kTop] >> kShift]);
    return value;
  }

  /// u + w v and u - w v. A null twiddle is 1. The results may be the operands.
  [[gnu::always_inline]] static void from_natural_order(const Rep& u, const Rep& v,
                                                        const Twiddle* w, Rep& sum,
                                                        Rep& difference) {
    const Rep product = w != nullptr ? times(v, *w) : shrink(v);
    const Rep first = shrink(u);
    Limbs64::store(&sum, Limbs64::add(first, product));
    Limbs64::store(&difference, subtract(first, product));
  }

  /// u + v and w (u - v).
  [[gnu::always_inline]] static void from_reversed_order(const Rep& u, const Rep& v,
                                                         const Twiddle* w, Rep& sum,
                                                         Rep& difference) {
    const Rep first = shrink(u);
    const Rep second = shrink(v);
    Limbs64::store(&sum, Limbs64::add(first, second));
    const Rep plain = subtract(first, second);
    Limbs64::store(&difference, w != nullptr ? times(plain, *w) : plain);
  }

 private:
  static constexpr Rep kP = convert<Rep>(M::kValue);
  static constexpr Rep kThreeP = kP + kP + kP;
  static constexpr int kTop = Rep::kWords - 1;
  /// What is left of a value after this shift counts at most eighths of p.
  static constexpr int kShift = std::bit_width(kP[kTop]) - 4;

  /// For each such count, a multiple of p that is just below it. p itself counts less than 16.
  static constexpr auto kMultiples = [] {
    std::array<Rep, 5 * 16> multiples{};
    for (std::uint64_t count = 0; count < multiples.size(); ++count) {
      const auto times = (__uint128_t{count} << kShift) / (kP[kTop] + 1);
      for (int i = 0; i < std::min<int>(times, 4); ++i) multiples[count] = multiples[count] + kP;
    }
    return multiples;
  }();

  [[gnu::always_inline]] static Rep times(const Rep& a, const Twiddle& w) {
    return Products::multiply_halves(a, w.value, w.halfway);
  }

  /// For a `b` below 3p.
  [[gnu::always_inline]] static Rep subtract(const Rep& a, const Rep& b) {
    Rep difference = Limbs64::add(a, kThreeP);
    Limbs64::subtract(difference, b);
    return difference;
  }
};

}  // namespace warpmsm::math
