// The butterflies of a number-theoretic transform on Limbs52, with few reductions and carries.
//
// A value here is at least 0 and below R', and its limbs may be negative or overfull. Only a factor
// of a product has its carries done. R' is over 34p, and a twiddle is below 1.04p, so a product is
// below 2p if its other factor is below 32p.
#pragma once

#include <algorithm>
#include <bit>

#include "math/lanes/limbs52.hpp"

namespace warpmsm::math {

/// At run time, each public function must be reached through Lanes::call.
template <class M, LaneSet Lanes>
class Butterflies52 {
  using Limbs = Limbs52<M, Lanes>;
  static constexpr int N = Limbs::N;
  static_assert(M::kValue[M::Int::kWords - 1] < 0x7800'0000, "R' must be over 34p");

 public:
  using Rep = typename Limbs::Rep;

  /// It also serves for any integer below R.
  [[gnu::always_inline]] static void load(Rep& out, const Eight<const void*>& sources,
                                          std::size_t offset) {
    Limbs::gather(out, sources, offset);
  }

  [[gnu::always_inline]] static void store(const Rep& value, const Eight<void*>& places,
                                           std::size_t offset) {
    Rep a;
    Limbs::copy(a, value);
    shrink(a);
    Limbs::template scatter<true>(a, places, offset);
  }

  /// The result has its carries done, so it can be a twiddle.
  [[gnu::always_inline]] static void multiply(Rep& a, const Rep& factor) {
    scale(a, &factor);
    Limbs::carry(a.limbs, a.limbs);
  }

  /// (u + w v, u - w v), where a null w is 1. Each is up to 2p above u, so ten levels add 20p to
  /// what was loaded. The results may replace u and v, in either order.
  [[gnu::always_inline]] static void multiply_and_add(Rep& sum, Rep& difference, const Rep& u,
                                                      const Rep& v, const Rep* w) {
    Rep product;
    Limbs::copy(product, v);
    scale(product, w);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const Vector limb = u.limbs[i];
      sum.limbs[i] = limb + product.limbs[i];
      difference.limbs[i] = limb + Limbs::kTwiceP.limbs[i] - product.limbs[i];
    }
  }

  /// (u + v, w (u - v)), for values below kOffset. Sums double at every level, so the first level
  /// must shrink them, and then every kLevelsBetweenShrinks.
  [[gnu::always_inline]] static void add_and_multiply(Rep& sum, Rep& product, const Rep& u,
                                                      const Rep& v, const Rep* w, bool shrinks) {
    Rep total;
    Rep difference;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      total.limbs[i] = u.limbs[i] + v.limbs[i];
      difference.limbs[i] = u.limbs[i] + kOffset.limbs[i] - v.limbs[i];
    }
    if (shrinks) shrink(total);
    Limbs::copy(sum, total);
    scale(difference, w);
    Limbs::copy(product, difference);
  }

  static constexpr int kLevelsBetweenShrinks = 4;

 private:
  /// A multiple of p that is at least 16p, and at least R.
  static constexpr Rep kOffset = Limbs::broadcast(M::kValue, std::max(4, M::kSpareBits + 1));

  /// Leaves it below 2p. A null factor is 1.
  [[gnu::always_inline]] static void scale(Rep& a, const Rep* factor) {
    if (factor == nullptr) return shrink(a);
    Limbs::carry(a.limbs, a.limbs);
    Vector t[2 * N]{};
    Limbs::add_product(t, a, *factor);
    Limbs::reduce_uncarried(t);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) a.limbs[i] = t[N + i];
  }

  /// Leaves it below 2p, by a quotient from the top limbs that falls short by at most one.
  [[gnu::always_inline]] static void shrink(Rep& a) {
    constexpr int kShift = std::min(20, static_cast<int>(std::bit_width(Limbs::kTopLimb)) - 1);
    constexpr auto kReciprocal =
        static_cast<std::uint64_t>((__uint128_t{1} << (52 + kShift)) / (Limbs::kTopLimb + 1));
    Limbs::carry(a.limbs, a.limbs);
    Vector quotient{};
    Lanes::add_high_product(quotient, a.limbs[N - 1], Vector{} + kReciprocal);
    quotient >>= kShift;
    Vector multiple[N]{};
    WARPMSM_UNROLL
    for (int i = 0; i + 1 < N; ++i)
      Limbs::add_both_halves(multiple + i, quotient, Limbs::kP.limbs[i]);
    Lanes::add_low_product(multiple[N - 1], quotient, Limbs::kP.limbs[N - 1]);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) a.limbs[i] -= multiple[i];
  }
};

}  // namespace warpmsm::math
