// How long a job's scalars are, judged from a sample. A witness is mostly zeros and ones, and small
// values often come in wide scalars. This is only ever a guess, so it may decide a plan's speed,
// but never which digits are added.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "math/scalar/signed_digits.hpp"

namespace warpmsm::plan {

class ScalarLengths {
 public:
  /// For scalars that are taken to be uniform.
  ScalarLengths() = default;

  /// `sample` holds lengths in bits, with the sign. `width` is the most that the format allows.
  ScalarLengths(const std::vector<int>& sample, int width) {
    // A sample that is nearly full counts as uniform, so that its luck cannot change the plan.
    constexpr double kNearlyFull = 0.8;
    double mean = 0;
    for (const int bits : sample) {
      shares_[bits] += 1 / static_cast<double>(sample.size());
      mean += bits / static_cast<double>(sample.size());
    }
    if (mean >= kNearlyFull * width) shares_.clear();
  }

  const ScalarLengths* unless_uniform() const { return shares_.empty() ? nullptr : this; }

  int longest() const { return std::max(1, shares_.rbegin()->first); }

  double share_longer_than(int bits) const {
    double share = 0;
    for (auto i = shares_.upper_bound(bits); i != shares_.end(); ++i) share += i->second;
    return share;
  }

  /// The mean number of digits that a scalar fills. With GLV, `half_bits` is the width of a half,
  /// and a longer scalar fills both halves.
  double digits(int window, int half_bits = 0) const {
    double mean = 0;
    for (const auto& [bits, share] : shares_) {
      const bool is_split = half_bits != 0 && bits > half_bits;
      mean += share * (is_split ? 2 : 1) * math::window_count(is_split ? half_bits : bits, window);
    }
    return mean;
  }

 private:
  /// By length.
  std::map<int, double> shares_;
};

}  // namespace warpmsm::plan
