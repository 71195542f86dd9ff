// Montgomery arithmetic on 64-bit limbs, for the host. The contracts are Limbs32's.
#pragma once

#include <cstdint>

#include "math/big_int.hpp"

namespace warpmsm::math {

class Limbs64 {
  using Word = std::uint64_t;
  using DoubleWord = __uint128_t;

 public:
  template <class M>
  using Rep = BigInt<Word, M::Int::kWords / 2>;

  template <int N>
  [[gnu::always_inline]] static BigInt<Word, N> add(const BigInt<Word, N>& a,
                                                    const BigInt<Word, N>& b) {
    return a + b;
  }

  template <int N>
  [[gnu::always_inline]] static Word subtract(BigInt<Word, N>& a, const BigInt<Word, N>& b) {
    Word borrow = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const bool first = __builtin_sub_overflow(a[i], b[i], &a[i]);
      const bool second = __builtin_sub_overflow(a[i], borrow, &a[i]);
      borrow = Word{first} | Word{second};
    }
    return 0 - borrow;
  }

  template <class M>
  [[gnu::noinline]] static Rep<M> multiply(const Rep<M>& a, const Rep<M>& b) {
    Rep<M> t{};
    Word overflow = 0;  // Stays zero unless p fills its words.
    WARPMSM_UNROLL
    for (int i = 0; i < Rep<M>::kWords; ++i) {
      const Word top = add_row(t, a, b[i]) + overflow;
      const bool wrapped = top < overflow;
      reduce_word<M>(t, top);
      if constexpr (M::kFillsWords) overflow = Word{wrapped || t[Rep<M>::kWords - 1] < top};
    }
    return overflow != 0 ? t - convert<Rep<M>>(M::kValue) : t;
  }

  template <class M>
  [[gnu::always_inline]] static Rep<M> multiply_compact(const Rep<M>& a, const Rep<M>& b) {
    return multiply<M>(a, b);
  }

  /// As GCC compiles them, a square's shorter rows take longer than a whole product.
  template <class M>
  [[gnu::always_inline]] static Rep<M> square(const Rep<M>& a) {
    return multiply<M>(a, a);
  }

  template <class M, int K>
  [[gnu::noinline]] static Rep<M> dot(const Factors<Rep<M>, K>& factors) {
    Rep<M> t{};
    WARPMSM_UNROLL
    for (int i = 0; i < Rep<M>::kWords; ++i) {
      Word top = 0;
      WARPMSM_UNROLL
      for (int k = 0; k < K; ++k) top += add_row(t, factors.a[k], factors.b[k][i]);
      reduce_word<M>(t, top);
    }
    return t;
  }

 private:
  /// Returns the low word of a * b + addend + carry, and leaves the high word in `carry`.
  [[gnu::always_inline]] static Word multiply_add(Word a, Word b, Word addend, Word& carry) {
    const DoubleWord product = DoubleWord{a} * b;
    auto low = static_cast<Word>(product);
    auto high = static_cast<Word>(product >> 64);
    // GCC turns these into add/adc; 128-bit sums go through the stack.
    low += addend;
    high += Word{low < addend};
    low += carry;
    carry = high + Word{low < carry};
    return low;
  }

  /// t += a * factor. Returns the word above t.
  template <int N>
  [[gnu::always_inline]] static Word add_row(BigInt<Word, N>& t, const BigInt<Word, N>& a,
                                             Word factor) {
    Word carry = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = multiply_add(a[i], factor, t[i], carry);
    return carry;
  }

  /// t = (top * R + t + m * p) / 2^64 mod R, with the m that makes the division exact.
  template <class M>
  [[gnu::always_inline]] static void reduce_word(Rep<M>& t, Word top) {
    constexpr int N = Rep<M>::kWords;
    static constexpr auto p = convert<Rep<M>>(M::kValue);
    top += add_row(t, p, t[0] * M::kNegativeInverse);
    WARPMSM_UNROLL
    for (int i = 1; i < N; ++i) t[i - 1] = t[i];
    t[N - 1] = top;
  }
};

}  // namespace warpmsm::math
