// Cuts scalars into signed windows, which halves the buckets that a window needs.
#pragma once

#include <cstdint>

#include "math/field/modulus.hpp"

namespace warpmsm::math {

template <class Int>
struct Signed {
  Int magnitude;
  bool negative;
};

/// A scalar below r, as the nearer to zero of k and k - r.
template <class ScalarParams, class Int>
WARPMSM_INLINE Signed<Int> centered(const Int& k) {
  constexpr Int order = Modulus<ScalarParams>::kValue;
  constexpr Int half = Modulus<ScalarParams>::kHalf;
  const bool negative = half < k;
  return {negative ? order - k : k, negative};
}

/// Enough for every scalar of that many bits, because those above r/2 are negated first.
constexpr int window_count(int scalar_bits, int width) { return (scalar_bits + width - 1) / width; }

/// Writes k as the sum of digit(j) * 2^(width * j) mod r, with |digit| <= 2^(width - 1).
///
/// Adding 2^(width - 1) - 1 to every window but the top settles all the carries at once, so that
/// any digit can then be read on its own.
template <class ScalarParams>
class SignedDigits {
  using M = Modulus<ScalarParams>;

 public:
  using Int = typename M::Int;

  struct Recoded {
    Int biased;
    bool negated;
  };

  /// Fewer windows than r needs are enough for scalars within +-2^(width * count - 1).
  SignedDigits(int width, int count) : width_(width), count_(count) {
    for (int bit = 0; bit < width * (count_ - 1); ++bit) {
      if (bit % width != width - 1) bias_[bit / 32] |= 1U << (bit % 32);
    }
  }

  /// For a scalar below r.
  WARPMSM_INLINE Recoded recode(const Int& scalar) const {
    return recode(centered<ScalarParams>(scalar));
  }

  WARPMSM_INLINE Recoded recode(const Signed<Int>& scalar) const {
    return {scalar.magnitude + bias_, scalar.negative};
  }

  WARPMSM_INLINE std::int32_t digit(const Recoded& scalar, int window) const {
    const std::int32_t bias = window == count_ - 1 ? 0 : (1 << (width_ - 1)) - 1;
    const auto value =
        static_cast<std::int32_t>(scalar.biased.bits(window * width_, width_)) - bias;
    return value * (1 - 2 * static_cast<std::int32_t>(scalar.negated));  // A branch would miss.
  }

 private:
  int width_;
  int count_;
  Int bias_{};
};

}  // namespace warpmsm::math
