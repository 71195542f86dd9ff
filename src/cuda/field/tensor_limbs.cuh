// The tensor method's arithmetic. Half of a Montgomery product's multiplies belong to its
// reduction, whose other operand is a constant. Multiplying by a constant is a matrix product,
// which the tensor cores do while the integer multiplier works for other warps. For a product
// T = high * R + low, on N words,
//
//     S     = low * 2^32 / R (mod p), below 4N * 255 * p         by tensor_fold.cuh
//     T / R = high + (S + m * p) / 2^32 (mod p)                  with the m that makes that exact
//
// so the reduction takes N wide multiplies in place of N^2.
//
// As m < 2^32, the result is below T / R + p + e * p, where e = 4N * 255 / 2^32. The integer method
// lacks the last term. Fp relies on two bounds for a sum of K products, and each has room for it:
//
//  1. The result is below kBound + p. The first factors sum to at most R - p, and the second are
//     below kBound, so T / R < kBound - p * p / R. It is enough that p / R > e.
//  2. If 4Kp <= R, the result is below 2p. Here T < 4K * p^2, and it is enough that (4K + 1)p <= R.
//
// A modulus that fills its words has room for no multiplicand, and `below_r` allows for that.
#pragma once

#include "cuda/field/prime_field.cuh"
#include "cuda/field/tensor_fold.cuh"

namespace warpmsm::cuda {

/// It adds rows as MontgomeryAccumulator does, but only sets each round's lowest word aside.
template <class M, class CarryChain>
class TensorAccumulator : math::MontgomeryAccumulator<M, CarryChain> {
  using Rows = math::MontgomeryAccumulator<M, CarryChain>;
  using Int = typename M::Int;
  static constexpr int N = Int::kWords;
  static_assert(N <= 32 && M::kSpareBits <= 16, "e must be below 2^-17, and p / R above it");
  static_assert(M::fits(4) == M::fits(5) && M::fits(8) == M::fits(9) && M::fits(16) == M::fits(17),
                "where Fp counts on 4Kp <= R, there must be a margin");

 public:
  using Rows::add_row;

  __device__ __forceinline__ void reduce_word() { dropped_[round_++] = Rows::drop_word(); }

  __device__ __forceinline__ Int total() const {
    Int low;
    CarryChain chain;
    low[0] = dropped_[0].c0;  // The first round's other word is zero.
#pragma unroll
    for (int i = 1; i < N; ++i) low[i] = chain.add(dropped_[i].c0, dropped_[i].c1);
    const Int high = Rows::add_up(chain);
    return finish(TensorFold<M>::fold(low), high);
  }

 private:
  /// high + (s + m * p) / 2^32. The even limbs of p add into s, and the odd ones into `high`, which
  /// lies one word up.
  static __device__ __forceinline__ Int finish(math::Integer<N + 1> s, Int high) {
    constexpr Int p = M::kValue;
    const std::uint32_t m = p[0] == 1 ? CarryChain::negate(s[0])
                                      : s[0] * static_cast<std::uint32_t>(M::kNegativeInverse);
    CarryChain even;
#pragma unroll
    for (int i = 0; i < N; i += 2) {
      if (p[i] == 1) {
        s[i] = even.add(s[i], m);
        s[i + 1] = even.add(s[i + 1], 0);
      } else {
        Rows::template add_product<true>(even, s[i], s[i + 1], p[i], m);
      }
    }
    s[N] = even.add(s[N], 0);
    CarryChain odd;
#pragma unroll
    for (int i = 1; i < N; i += 2) {
      Rows::template add_product<true>(odd, high[i - 1], high[i], p[i], m);
    }
    const std::uint32_t carry = M::kFillsWords ? odd.add(0, 0) : 0;
    CarryChain both;
#pragma unroll
    for (int i = 0; i < N; ++i) high[i] = both.add(high[i], s[i + 1]);
    if constexpr (M::kFillsWords) high = below_r(high, both.add(carry, 0));

    // S is too short for this ever to be true. But ptxas moves no work across the branch, and would
    // otherwise start later products early, and spill registers.
    if (s[N] == ~0U) __trap();
    return high;
  }

  /// Subtracts p from value + top * R, which is below 3p, until it fits its words.
  static __device__ __forceinline__ Int below_r(Int value, std::uint32_t top) {
    constexpr Int p = M::kValue;
#pragma unroll
    for (int round = 0; round < 2; ++round) {
      const std::uint32_t mask = top != 0 ? ~0U : 0;
      CarryChain chain;
#pragma unroll
      for (int i = 0; i < N; ++i) value[i] = chain.subtract(value[i], p[i] & mask);
      top = chain.subtract(top, 0);
    }
    return value;
  }

  math::Pair<std::uint32_t> dropped_[N];
  int round_ = 0;
};

/// All 32 lanes of a warp must reach each product together, except for `multiply_compact`.
struct TensorLimbs : math::Limbs32<PtxChain, TensorAccumulator> {
  static constexpr int kOldestCapability = 80;

  template <class M>
  static constexpr std::size_t shared_bytes(std::uint32_t threads) {
    return TensorFold<M>::shared_bytes(threads);
  }

  template <class M>
  static __device__ __forceinline__ void prepare_block() {
    TensorFold<M>::prepare_block();
  }
};

}  // namespace warpmsm::cuda
