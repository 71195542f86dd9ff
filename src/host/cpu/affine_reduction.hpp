// Reduces AffineBuckets.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/cpu/entry_queue.hpp"
#include "host/cpu/native_points.hpp"
#include "math/curve/multiples.hpp"
#include "plan/scalars/recoding.hpp"

namespace warpmsm::host {

template <class Stored>
Stored value_of(const Entry<Stored>& content) {
  if (content.point == nullptr) return {};
  return content.negative ? -*content.point : *content.point;
}

/// The sum of (i + 1) * bucket[first + i].
template <class Buckets>
auto running_sum(const Buckets& buckets, std::uint32_t first, std::uint32_t count) {
  math::WeightedSum<typename Buckets::Sum> total;
  for (std::uint32_t i = count; i-- > 0;) {
    const auto content = buckets.content(first + i);
    if (content.point != nullptr)
      total.add(i + 1, addend_of<typename Buckets::Form>(value_of(content)));
  }
  return total.total();
}

/// Splits each weight as high * 2^low_bits + low. A set of buckets thereby becomes one set for the
/// values of `low` and one for those of `high`, which have about twice the square root of its size.
struct Halving {
  explicit Halving(std::uint32_t max_weight)
      : low_bits((static_cast<int>(std::bit_width(max_weight)) - 1) / 2),
        lows((1U << low_bits) - 1),
        highs(max_weight >> low_bits) {}

  /// Adds each bucket to one new bucket for its `low` and one for its `high`, again in batches.
  /// Each set gives its `lows` and then its `highs`, from the value 1 up. They may refer to the old
  /// buckets' points.
  template <class Buckets>
  Buckets apply(Buckets& buckets, const plan::Weights& weights) const {
    buckets.drain();
    const std::size_t sets = buckets.size() / weights.count;
    Buckets halves = buckets.like(sets * (lows + highs));
    EntryQueue queue(halves);
    for (std::uint32_t set = 0, first = 0; set < sets; ++set, first += lows + highs) {
      queue.push_for_each(weights.count, 2, [&, *this](std::uint32_t i, const auto& push_if) {
        const auto [point, bucket, negative] = buckets.content(set * weights.count + i);
        const std::uint32_t weight = point != nullptr ? weights[i] : 0;
        const std::uint32_t low = weight & lows;
        const std::uint32_t high = weight >> low_bits;
        push_if(low != 0, {point, first + low - 1, negative});
        push_if(high != 0, {point, first + lows + high - 1, negative});
      });
    }
    queue.flush();
    halves.drain();
    return halves;
  }

  int low_bits;
  std::uint32_t lows;
  std::uint32_t highs;
};

/// For each set, the sum of weight * bucket.
template <class Buckets>
auto reduce_by_halves(Buckets& buckets, const plan::Weights& weights) {
  using Sum = typename Buckets::Sum;
  const Halving halving(weights[weights.count - 1]);
  const auto [low_bits, lows, highs] = halving;
  const Buckets halves = halving.apply(buckets, weights);
  std::vector<Sum> sums;
  for (std::uint32_t first = 0; first < halves.size(); first += lows + highs) {
    const Sum parts[]{running_sum(halves, first, lows), running_sum(halves, first + lows, highs)};
    sums.push_back(math::join_windows(parts, 2, low_bits));
  }
  return sums;
}

}  // namespace warpmsm::host
