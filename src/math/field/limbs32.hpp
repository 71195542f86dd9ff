// Montgomery arithmetic on 32-bit limbs, shaped for the GPU's multiplier.
//
// The GPU does a 32x32->64 multiply-add with carry in one instruction, but only into an aligned
// pair of registers. Products of odd limbs sit one word off, so they get an accumulator of their
// own, and the two are added once at the end.
//
// `CarryChain` is one run of operations joined by the carry flag: add(a, b), subtract(a, b), and
// multiply_add(low, high, a, b). A chain must end before the next begins. CarryChain::negate(a)
// leaves the flag alone.
#pragma once

#include <cstdint>

#include "math/field/big_int.hpp"
#include "math/field/divsteps.hpp"

namespace warpmsm::math {

/// The running total t of a Montgomery product modulo M. Each round adds rows and then divides by
/// 2^32. No carry is lost while the multiplicands of a round, plus p, are at most R. Where p fills
/// its words, a further word keeps the carries of one multiplicand.
template <class M, class CarryChain>
class MontgomeryAccumulator {
  using Int = typename M::Int;
  static constexpr int N = Int::kWords;

 public:
  /// t += a * factor, where the limbs of `a` below `first` count as zero.
  WARPMSM_INLINE void add_row(const Int& a, std::uint32_t factor, int first = 0) {
    CarryChain odd_chain;
    add_odd_limbs<false>(odd_chain, a, factor, first);
    CarryChain even_chain;
    if (first < N - 1) add_even_limbs<false>(even_chain, a, factor, first);
  }

  /// t = (t + m * p) / 2^32, with the m that makes the division exact.
  WARPMSM_INLINE void reduce_word() {
    constexpr Int p = M::kValue;
    constexpr auto kNegativeInverse = static_cast<std::uint32_t>(M::kNegativeInverse);
    constexpr bool kUnitLowLimb = p[0] == 1;  // Saves two multiplies a round.

    CarryChain odd_chain;
    even_[0] = odd_chain.add(even_[0], low_);
    const std::uint32_t m =
        kUnitLowLimb ? CarryChain::negate(even_[0]) : even_[0] * kNegativeInverse;
    add_odd_limbs<true>(odd_chain, p, m, 0);

    CarryChain even_chain;
    if constexpr (kUnitLowLimb) {
      even_[0] = even_chain.add(even_[0], m);
      even_[1] = even_chain.add(even_[1], 0);
    }
    add_even_limbs<true>(even_chain, p, m, kUnitLowLimb ? 2 : 0);
    drop_word();
  }

  WARPMSM_INLINE Int total() const {
    CarryChain chain;
    Int sum = add_up(chain);
    if constexpr (M::kFillsWords) {
      constexpr Int p = M::kValue;
      const std::uint32_t overflow = 0 - chain.add(odd_[N - 1], 0);
      CarryChain subtraction;
      WARPMSM_UNROLL
      for (int i = 0; i < N; ++i) sum[i] = subtraction.subtract(sum[i], p[i] & overflow);
    }
    return sum;
  }

 protected:
  /// t = (t - c0 - c1) / 2^32, for the two words that it returns.
  WARPMSM_INLINE Pair<std::uint32_t> drop_word() {
    const Pair<std::uint32_t> dropped{even_[0], low_};
    // The two accumulators swap roles. Unrolled, this only renames registers.
    const Int even = even_;
    even_ = odd_;
    low_ = even[1];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) odd_[i] = i + 2 < N ? even[i + 2] : 0;
    odd_[N - 1] = high_;
    high_ = 0;
    return dropped;
  }

  /// t mod R, plus the chain's carry.
  WARPMSM_INLINE Int add_up(CarryChain& chain) const {
    Int sum;
    sum[0] = chain.add(even_[0], low_);
    WARPMSM_UNROLL
    for (int i = 1; i < N; ++i) sum[i] = chain.add(even_[i], odd_[i - 1]);
    return sum;
  }

  /// A constant limb that is zero, as three of Pallas's are, only passes the carry on.
  template <bool kConstant>
  static WARPMSM_INLINE void add_product(CarryChain& chain, std::uint32_t& low, std::uint32_t& high,
                                         std::uint32_t limb, std::uint32_t factor) {
    if (kConstant && limb == 0) {
      low = chain.add(low, 0);
      high = chain.add(high, 0);
    } else {
      chain.multiply_add(low, high, limb, factor);
    }
  }

 private:
  template <bool kConstant>
  WARPMSM_INLINE void add_odd_limbs(CarryChain& chain, const Int& a, std::uint32_t factor,
                                    int first) {
    WARPMSM_UNROLL
    for (int i = 1; i < N; i += 2) {
      if (i >= first) add_product<kConstant>(chain, odd_[i - 1], odd_[i], a[i], factor);
    }
    if constexpr (M::kFillsWords) high_ = chain.add(high_, 0);
  }

  template <bool kConstant>
  WARPMSM_INLINE void add_even_limbs(CarryChain& chain, const Int& a, std::uint32_t factor,
                                     int first) {
    WARPMSM_UNROLL
    for (int i = 0; i < N; i += 2) {
      if (i >= first) add_product<kConstant>(chain, even_[i], even_[i + 1], a[i], factor);
    }
    odd_[N - 1] = chain.add(odd_[N - 1], 0);
    if constexpr (M::kFillsWords) high_ = chain.add(high_, 0);
  }

  // t = low_ + even_ + 2^32 * (odd_ + R * high_)
  std::uint32_t low_ = 0;
  std::uint32_t high_ = 0;
  Int even_{};
  Int odd_{};
};

/// With MontgomeryAccumulator, every product returns a value below (the plain product) / R + p, and
/// costs the wide multiplies that are given here. N^2 of those are the reduction's.
template <class CarryChain, template <class, class> class Accumulator = MontgomeryAccumulator>
struct Limbs32 {
  template <class M>
  using Rep = typename M::Int;

  static WARPMSM_INLINE std::uint32_t select(bool condition, std::uint32_t a, std::uint32_t b) {
    return condition ? a : b;
  }

  /// a + b mod R.
  template <int N>
  static WARPMSM_INLINE Integer<N> add(Integer<N> a, const Integer<N>& b) {
    CarryChain chain;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) a[i] = chain.add(a[i], b[i]);
    return a;
  }

  /// a -= b mod R. Returns all ones if that borrowed, otherwise zero.
  template <int N>
  static WARPMSM_INLINE std::uint32_t subtract(Integer<N>& a, const Integer<N>& b) {
    CarryChain chain;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) a[i] = chain.subtract(a[i], b[i]);
    return chain.subtract(0, 0);
  }

  /// a * b / R, for any b, and a + p <= R or a < p. 2N^2.
  template <class M>
  static WARPMSM_INLINE Rep<M> multiply(const Rep<M>& a, const Rep<M>& b) {
    Accumulator<M, CarryChain> t;
    WARPMSM_UNROLL
    for (int i = 0; i < Rep<M>::kWords; ++i) {
      t.add_row(a, b[i]);
      t.reduce_word();
    }
    return t.total();
  }

  /// The same product as a loop: an Nth of the code, for a few register moves a round.
  template <class M>
  static WARPMSM_INLINE Rep<M> multiply_compact(const Rep<M>& a, Rep<M> b) {
    MontgomeryAccumulator<M, CarryChain> t;
    WARPMSM_NO_UNROLL
    for (int round = 0; round < Rep<M>::kWords; ++round) {
      t.add_row(a, b[0]);
      t.reduce_word();
      WARPMSM_UNROLL  // Indexing by `round` would move b from registers to memory.
          for (int i = 1; i < Rep<M>::kWords; ++i) b[i - 1] = b[i];
    }
    return t.total();
  }

  /// a^2 / R, for 2a + p <= R. Row i is a[i] * (a[i] + twice the limbs above it). N(3N + 1)/2.
  template <class M>
  static WARPMSM_INLINE Rep<M> square(const Rep<M>& a) {
    constexpr int N = Rep<M>::kWords;
    Rep<M> row{};
    WARPMSM_UNROLL
    for (int i = 2; i < N; ++i) row[i] = a[i] << 1 | a[i - 1] >> 31;

    Accumulator<M, CarryChain> t;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      row[i] = a[i];
      if (i + 1 < N) row[i + 1] = a[i + 1] << 1;
      t.add_row(row, a[i], i);
      t.reduce_word();
    }
    return t.total();
  }

  /// R^2 / a, below p, for an `a` below p. Zero for zero.
  template <class M>
  static WARPMSM_INLINE Rep<M> invert(const Rep<M>& a) {
    constexpr Rep<M> r_squared = M::kRSquared;
    return Divsteps<M, std::uint32_t>::divide(r_squared, a);
  }

  /// The sum of a * b / R with one reduction, where p plus every a is at most R. (K + 1)N^2.
  template <class M, int K>
  static WARPMSM_INLINE Rep<M> dot(const Factors<Rep<M>> (&terms)[K]) {
    Accumulator<M, CarryChain> t;
    WARPMSM_UNROLL
    for (int i = 0; i < Rep<M>::kWords; ++i) {
      WARPMSM_UNROLL
      for (int k = 0; k < K; ++k) t.add_row(terms[k].a, terms[k].b[i]);
      t.reduce_word();
    }
    return t.total();
  }
};

}  // namespace warpmsm::math
