// Multiples of points, for any point type with += and doubled() whose default is the identity.
#pragma once

#include <span>

#include "math/big_int.hpp"

namespace warpmsm::math {

/// factor * point, by double-and-add.
template <class Point, int N>
WARPMSM_INLINE Point multiple(const Point& point, const Integer<N>& factor) {
  Point result{};
  WARPMSM_NO_UNROLL
  for (int bit = factor.bit_length() - 1; bit >= 0; --bit) {
    result = result.doubled();
    if (factor.bit(bit)) result += point;
  }
  return result;
}

/// The sum of 2^(width * i) * window_sums[i].
template <class Point>
Point join_windows(std::span<const Point> window_sums, int width) {
  Point total{};
  for (auto sum = window_sums.rbegin(); sum != window_sums.rend(); ++sum) {
    for (int i = 0; i < width; ++i) total = total.doubled();
    total += *sum;
  }
  return total;
}

/// The sum of weight * bucket over buckets that arrive by falling weight. Neighbouring buckets
/// cost two additions each, and a gap the logarithm of its length.
template <class Point>
class WeightedSum {
 public:
  void add(std::uint32_t weight, const Point& bucket) {
    descend_to(weight);
    running_ += bucket;
  }

  Point total() {
    descend_to(0);
    return total_;
  }

 private:
  void descend_to(std::uint32_t weight) {
    if (weight_ > weight) {
      total_ += weight_ == weight + 1 ? running_ : multiple(running_, Integer<1>{weight_ - weight});
    }
    weight_ = weight;
  }

  Point running_{};
  Point total_{};
  std::uint32_t weight_ = 0;
};

}  // namespace warpmsm::math
