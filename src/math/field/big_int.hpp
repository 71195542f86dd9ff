// Fixed-width unsigned integers, for constants, parsing and comparison. The fast arithmetic is in
// the limb classes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "util/portability.hpp"

namespace warpmsm::math {

/// N words, least significant first. Addition and subtraction wrap.
template <class Word, int N>
struct BigInt {
  static constexpr int kWords = N;
  static constexpr int kWordBits = 8 * sizeof(Word);
  static constexpr int kBits = N * kWordBits;

  Word words[N];

  WARPMSM_INLINE constexpr Word& operator[](int i) { return words[i]; }
  WARPMSM_INLINE constexpr const Word& operator[](int i) const { return words[i]; }

  WARPMSM_INLINE constexpr bool is_zero() const { return *this == BigInt{}; }

  WARPMSM_INLINE constexpr bool bit(int i) const {
    return ((words[i / kWordBits] >> (i % kWordBits)) & 1) != 0;
  }

  /// `count` < kWordBits bits from `first` < kBits upward. Bits above the top read as zero.
  WARPMSM_INLINE constexpr Word bits(int first, int count) const {
    const int index = first / kWordBits;
    const int shift = first % kWordBits;
    Word value = words[index] >> shift;
    if (shift + count > kWordBits && index + 1 < N) {
      value |= words[index + 1] << (kWordBits - shift);
    }
    return value & ((Word{1} << count) - 1);
  }

  WARPMSM_FUNCTION constexpr int bit_length() const {
    int length = kBits;
    while (length > 0 && words[length / kWordBits - 1] == 0) length -= kWordBits;
    while (length > 0 && !bit(length - 1)) --length;
    return length;
  }

  friend WARPMSM_INLINE constexpr bool operator==(const BigInt& a, const BigInt& b) {
    Word difference = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) difference |= a[i] ^ b[i];
    return difference == 0;
  }

  friend WARPMSM_INLINE constexpr bool operator<(const BigInt& a, const BigInt& b) {
    bool less = false;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) less = a[i] == b[i] ? less : a[i] < b[i];
    return less;
  }

  friend WARPMSM_INLINE constexpr BigInt operator+(BigInt a, const BigInt& b) {
    Word carry = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const Word partial = a[i] + carry;
      a[i] = partial + b[i];
      carry = Word{partial < carry} | Word{a[i] < partial};
    }
    return a;
  }

  friend WARPMSM_INLINE constexpr BigInt operator-(BigInt a, const BigInt& b) {
    Word borrow = 0;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const Word partial = a[i] - borrow;
      borrow = Word{a[i] < borrow} | Word{partial < b[i]};
      a[i] = partial - b[i];
    }
    return a;
  }

  friend WARPMSM_FUNCTION constexpr BigInt operator>>(const BigInt& a, int count) {
    const int skipped = count / kWordBits;
    const int shift = count % kWordBits;
    BigInt result{};
    for (int i = 0; i + skipped < N; ++i) {
      result[i] = a[i + skipped] >> shift;
      if (shift != 0 && i + skipped + 1 < N) result[i] |= a[i + skipped + 1] << (kWordBits - shift);
    }
    return result;
  }
};

/// The type in which plain integers pass between fields, codecs and recodings.
template <int N>
using Integer = BigInt<std::uint32_t, N>;

/// The plain integers of c0 + c1 * u, an element of Fp2.
template <class Int>
struct Pair {
  Int c0, c1;

  friend bool operator==(const Pair&, const Pair&) = default;
};

template <class Int>
Pair(Int, Int) -> Pair<Int>;

/// One term of a sum of products.
template <class Value>
struct Factors {
  const Value& a;
  const Value& b;
};

/// Parses lower-case hexadecimal digits, most significant first.
template <int N>
consteval Integer<N> from_hex(std::string_view digits) {
  Integer<N> value{};
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const char digit = digits[digits.size() - 1 - i];
    const auto nibble = static_cast<std::uint32_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    value.words[i / 8] |= nibble << (4 * (i % 8));
  }
  return value;
}

/// The same number in another width or word size, cut to fit.
template <class To, class Word, int N>
WARPMSM_INLINE constexpr To convert(const BigInt<Word, N>& value) {
  constexpr int kFromParts = BigInt<Word, N>::kWordBits / 32;
  constexpr int kToParts = To::kWordBits / 32;
  constexpr int kParts = N * kFromParts < To::kBits / 32 ? N * kFromParts : To::kBits / 32;
  To result{};
  WARPMSM_UNROLL
  for (int i = 0; i < kParts; ++i) {
    auto& word = result[i / kToParts];
    const auto part = static_cast<std::uint32_t>(value[i / kFromParts] >> (32 * (i % kFromParts)));
    word |= std::remove_reference_t<decltype(word)>{part} << (32 * (i % kToParts));
  }
  return result;
}

/// value mod modulus by repeated subtraction: for a modulus that nearly fills its words. The top
/// words nearly always settle the comparison.
template <int N>
WARPMSM_INLINE constexpr Integer<N> reduce(Integer<N> value, const Integer<N>& modulus) {
  WARPMSM_NO_UNROLL
  while (value[N - 1] >= modulus[N - 1] && !(value < modulus)) value = value - modulus;
  return value;
}

/// a + b mod modulus, for a < modulus and b <= modulus. The sum itself need not fit.
template <int N>
WARPMSM_INLINE constexpr Integer<N> add_modulo(const Integer<N>& a, const Integer<N>& b,
                                               const Integer<N>& modulus) {
  const Integer<N> room = modulus - b;
  return a < room ? a + b : a - room;
}

/// Turns big-endian bytes that were read as little-endian into their number, and back.
template <int N>
WARPMSM_INLINE constexpr Integer<N> reverse_bytes(const Integer<N>& value) {
  Integer<N> result{};
  WARPMSM_UNROLL
  for (int i = 0; i < N; ++i) {
    const std::uint32_t word = value[N - 1 - i];
    result[i] = word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
  }
  return result;
}

/// Reads little-endian bytes at any alignment.
template <class Int>
WARPMSM_INLINE Int load(const std::uint8_t* bytes) {
  Int value;
#ifdef __CUDA_ARCH__  // A GPU's loads must be aligned, and memcpy would go through the stack.
  const auto address = reinterpret_cast<std::uintptr_t>(bytes);
  if (address % 16 == 0) {
    std::memcpy(&value, __builtin_assume_aligned(bytes, 16), sizeof value);
  } else if (address % 4 == 0) {
    WARPMSM_UNROLL
    for (int i = 0; i < Int::kWords; ++i) {
      value[i] = reinterpret_cast<const std::uint32_t*>(bytes)[i];
    }
  } else {
    WARPMSM_UNROLL
    for (int i = 0; i < Int::kWords; ++i, bytes += 4) {
      value[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24;
    }
  }
#else
  std::memcpy(&value, bytes, sizeof value);
#endif
  return value;
}

}  // namespace warpmsm::math
