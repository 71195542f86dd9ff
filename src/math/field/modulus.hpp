// Everything that follows from a prime, worked out at compile time.
#pragma once

#include <cstdint>
#include <type_traits>

#include "math/field/big_int.hpp"

namespace warpmsm::math {

template <int N>
struct Division {
  Integer<N> quotient;  // The low N words.
  Integer<N> remainder;
};

/// Divides value * 2^shift by a divisor above the value. It finds a word of the quotient at a time,
/// since compilers interpret this slowly, once for each constant in each file.
template <int N>
constexpr Division<N> divide_shifted(const Integer<N>& value, int shift,
                                     const Integer<N>& divisor) {
  using Wide = Integer<N + 1>;
  const auto wide_divisor = convert<Wide>(divisor);
  // The divisor's top 32 bits, rounded up, give a word that falls short by at most 3.
  const int dropped = divisor.bit_length() > 32 ? divisor.bit_length() - 32 : 0;
  const std::uint64_t top = std::uint64_t{(divisor >> dropped)[0]} + (dropped > 0 ? 1 : 0);
  Division<N> result{{}, value};
  for (int word = (shift + 31) / 32 - 1; word >= 0; --word) {
    Wide rest{};
    for (int i = 0; i < N; ++i) rest[i + 1] = result.remainder[i];
    if (const int excess = 32 * (word + 1) - shift; excess > 0) rest = rest >> excess;
    std::uint64_t digit = convert<BigInt<std::uint64_t, 1>>(rest >> dropped)[0] / top;
    Wide product{};
    for (int i = 0; i < N; ++i) {
      const std::uint64_t part = digit * divisor[i] + product[i];
      product[i] = static_cast<std::uint32_t>(part);
      product[i + 1] = static_cast<std::uint32_t>(part >> 32);
    }
    for (rest = rest - product; !(rest < wide_divisor); ++digit) rest = rest - wide_divisor;
    result.remainder = convert<Integer<N>>(rest);
    if (word < N) result.quotient[word] = static_cast<std::uint32_t>(digit);
  }
  return result;
}

/// Divides 2^exponent by a smaller odd number.
template <int N>
constexpr Division<N> divide_power_of_two(int exponent, const Integer<N>& divisor) {
  const int top = divisor.bit_length() - 1;
  Integer<N> start{};
  start[top / 32] = 1U << (top % 32);
  return divide_shifted(start, exponent - top, divisor);
}

/// -1/odd mod 2^64. Each Newton step doubles the correct bits, from three.
constexpr std::uint64_t negative_inverse(std::uint64_t odd) {
  std::uint64_t inverse = odd;
  for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

/// The constants of the prime p = `Params::kModulus`. R is 2^32 to the number of its words.
/// Device code cannot refer to these members directly: it takes a local constexpr copy.
template <class Params>
struct Modulus {
  using Int = std::remove_const_t<decltype(Params::kModulus)>;
  static_assert(Int::kWords % 2 == 0, "32-bit and 64-bit limbs must share R");

  static constexpr Int kValue = Params::kModulus;
  static constexpr Int kHalf = kValue >> 1;  // (p - 1) / 2
  static constexpr int kBits = kValue.bit_length();
  static constexpr int kSpareBits = Int::kBits - kBits;
  /// Whether 2p > R, so that a running product needs a further word.
  static constexpr bool kFillsWords = kSpareBits == 0;

  static constexpr Int kR = divide_power_of_two(Int::kBits, kValue).remainder;
  static constexpr Int kRSquared = divide_power_of_two(2 * Int::kBits, kValue).remainder;
  static constexpr std::uint64_t kNegativeInverse =
      negative_inverse(convert<BigInt<std::uint64_t, 1>>(kValue)[0]);

  /// value * R mod p, for a value below p.
  static constexpr Int to_montgomery(const Int& value) {
    return divide_shifted(value, Int::kBits, kValue).remainder;
  }

  /// Whether multiple * p <= R.
  static constexpr bool fits(std::uint32_t multiple) {
    return !(divide_power_of_two(Int::kBits, kValue).quotient < Int{multiple});
  }
};

}  // namespace warpmsm::math
