// Montgomery arithmetic on 64-bit limbs, for the host. The contracts are Limbs32's.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#if defined(__x86_64__) && defined(__clang__)
#include <immintrin.h>
#elif defined(__x86_64__)
#include <x86gprintrin.h>  // The rest of immintrin.h takes GCC a second to read.
#endif

#include "math/field/big_int.hpp"
#include "math/field/divsteps.hpp"
#include "math/field/rows64.hpp"

namespace warpmsm::math {

/// The products modulo M, over either kind of rows.
template <class M, class Rows>
class Products64 {
  using Word = std::uint64_t;
  static constexpr int N = M::Int::kWords / 2;
  using Rep = BigInt<Word, N>;
  static constexpr Rep kP = convert<Rep>(M::kValue);

 public:
  [[gnu::noinline]] static Rep multiply(const Rep& a, const Rep& b) {
    Rep t{};
    Word overflow = 0;  // Stays zero unless p fills its words.
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const Word top = Rows::template add<N>(t.words, a.words, b[i], overflow);
      const bool wrapped = top < overflow;
      reduce_word(t, top);
      if constexpr (M::kFillsWords) overflow = Word{wrapped || t[N - 1] < top};
    }
    return overflow != 0 ? copy(t) - kP : copy(t);
  }

  /// Row i is a[i] * (a[i] + twice the limbs above it).
  [[gnu::noinline]] static Rep square(const Rep& a) {
    Rep row;
    WARPMSM_UNROLL
    for (int i = 2; i < N; ++i) row[i] = a[i] << 1 | a[i - 1] >> 63;
    return square_rows(a, row, std::make_integer_sequence<int, N>{});
  }

  template <int K>
  [[gnu::noinline]] static Rep dot(const Factors<Rep> (&terms)[K]) {
    Rep t{};
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      Word top = 0;
      WARPMSM_UNROLL
      for (int k = 0; k < K; ++k) {
        top = Rows::template add<N>(t.words, terms[k].a.words, terms[k].b[i], top);
      }
      reduce_word(t, top);
    }
    return copy(t);
  }

  /// b / sqrt(R), at most p, for a `b` below p.
  [[gnu::always_inline]] static Rep reduce_halfway(Rep b) {
    WARPMSM_UNROLL
    for (int i = 0; i < N / 2; ++i) reduce_word(b, 0);
    return b;
  }

  /// a b / R, below 3p, for any `a`. Its lower half takes `b_halfway`, which saves half of the
  /// reduction.
  [[gnu::always_inline]] static Rep multiply_halves(const Rep& a, const Rep& b,
                                                    const Rep& b_halfway) {
    static_assert(N % 2 == 0 && M::fits(3));
    Rep t{};
    WARPMSM_UNROLL
    for (int i = 0; i < N / 2; ++i) {
      const Word top = Rows::template add<N>(t.words, b_halfway.words, a[i], 0);
      reduce_word(t, Rows::template add<N>(t.words, b.words, a[N / 2 + i], top));
    }
    return copy(t);
  }

 private:
  /// Returning `t` itself would keep it in the caller's memory, and not in registers.
  [[gnu::always_inline]] static Rep copy(const Rep& t) {
    Rep result;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) result[i] = t[i];
    return result;
  }

  template <int... i>
  [[gnu::always_inline]] static Rep square_rows(const Rep& a, Rep& row,
                                                std::integer_sequence<int, i...> /*rows*/) {
    Rep t{};
    (square_row<i>(t, a, row), ...);
    return copy(t);
  }

  template <int i>
  [[gnu::always_inline]] static void square_row(Rep& t, const Rep& a, Rep& row) {
    row[i] = a[i];
    if constexpr (i + 1 < N) row[i + 1] = a[i + 1] << 1;
    reduce_word(t, Rows::template add<N - i>(t.words + i, row.words + i, a[i], 0));
  }

  /// t = (top * R + t + m * p) / 2^64 mod R, with the m that makes the division exact.
  [[gnu::always_inline]] static void reduce_word(Rep& t, Word top) {
    top = Rows::template add<N>(t.words, kP.words, t[0] * M::kNegativeInverse, top);
    WARPMSM_UNROLL
    for (int i = 1; i < N; ++i) t[i - 1] = t[i];
    t[N - 1] = top;
  }
};

/// Each product takes a branch to its kind of rows, so that one copy of everything above it serves
/// every CPU.
class Limbs64 {
  using Word = std::uint64_t;

 public:
  template <class M>
  using Rep = BigInt<Word, M::Int::kWords / 2>;

  /// Selects by a mask, since the conditions cannot be predicted and the compiler would branch.
  [[gnu::always_inline]] static Word select(bool condition, Word a, Word b) {
    return b ^ ((a ^ b) & (0 - Word{condition}));
  }

  template <int N>
  [[gnu::always_inline]] static BigInt<Word, N> add(BigInt<Word, N> a, const BigInt<Word, N>& b) {
    // Left alone, GCC computes b between the additions, and saves and restores the carry each time.
    Word addend[N];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) addend[i] = in_register(b[i]);
    unsigned char carry = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) a[i] = add_word(a[i], addend[i], carry);
    return a;
  }

  template <int N>
  [[gnu::always_inline]] static Word subtract(BigInt<Word, N>& a, const BigInt<Word, N>& b) {
    unsigned char borrow = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) a[i] = subtract_word(a[i], b[i], borrow);
    return 0 - Word{borrow};
  }

  /// At any alignment. Left alone, GCC writes the words to the stack, and stalls on reading them
  /// back in wider pieces.
  template <int N>
  [[gnu::always_inline]] static void store(void* place, const BigInt<Word, N>& value) {
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      std::memcpy(static_cast<char*>(place) + i * sizeof(Word), &value.words[i], sizeof(Word));
      asm volatile("" : : : "memory");
    }
  }

  template <class M>
  [[gnu::always_inline]] static Rep<M> multiply(const Rep<M>& a, const Rep<M>& b) {
    return use_adx ? Products64<M, AdxRows>::multiply(a, b)
                   : Products64<M, PortableRows>::multiply(a, b);
  }

  template <class M>
  [[gnu::always_inline]] static Rep<M> multiply_compact(const Rep<M>& a, const Rep<M>& b) {
    return multiply<M>(a, b);
  }

  template <class M>
  [[gnu::always_inline]] static Rep<M> square(const Rep<M>& a) {
    return use_adx ? Products64<M, AdxRows>::square(a) : Products64<M, PortableRows>::square(a);
  }

  template <class M, int K>
  [[gnu::always_inline]] static Rep<M> dot(const Factors<Rep<M>> (&terms)[K]) {
    return use_adx ? Products64<M, AdxRows>::dot(terms) : Products64<M, PortableRows>::dot(terms);
  }

  /// R^2 / a, below p, for an `a` below p. Zero for zero.
  template <class M>
  static Rep<M> invert(const Rep<M>& a) {
    return Divsteps<M, Word>::divide(convert<Rep<M>>(M::kRSquared), a);
  }

 private:
  [[gnu::always_inline]] static Word in_register(Word word) {
    asm("" : "+r"(word));
    return word;
  }

  [[gnu::always_inline]] static Word add_word(Word a, Word b, unsigned char& carry) {
#ifdef __x86_64__
    unsigned long long sum;
    carry = _addcarry_u64(carry, a, b, &sum);
#else
    const __uint128_t sum = __uint128_t{a} + b + carry;
    carry = sum >> 64;
#endif
    return sum;
  }

  [[gnu::always_inline]] static Word subtract_word(Word a, Word b, unsigned char& borrow) {
#ifdef __x86_64__
    unsigned long long difference;
    borrow = _subborrow_u64(borrow, a, b, &difference);
#else
    const __uint128_t difference = __uint128_t{a} - b - borrow;
    borrow = difference >> 127;
#endif
    return difference;
  }
};

}  // namespace warpmsm::math
