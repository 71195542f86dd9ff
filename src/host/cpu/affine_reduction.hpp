// Reduces buckets that stay affine. Those offer drain(), size(), content(bucket), which is an Entry
// whose point is null if the bucket is empty, and like(count), which makes more of their kind.
// A bucket that is not empty may still hold the identity.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/cpu/entry_queue.hpp"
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
    if (content.point != nullptr) total.add(i + 1, value_of(content));
  }
  return total.total();
}

/// For each set, the sum of weight * bucket.
///
/// A weight is high * 2^k + low. Each bucket goes to one further bucket for its `high` and one for
/// its `low`, again in batches. That leaves about twice the square root of their number to a
/// running sum.
template <class Buckets>
auto reduce_by_halves(Buckets& buckets, const plan::Weights& weights) {
  using Sum = typename Buckets::Sum;
  buckets.drain();
  const std::size_t sets = buckets.size() / weights.count;
  const std::uint32_t max_weight = weights[weights.count - 1];
  const int k = (static_cast<int>(std::bit_width(max_weight)) - 1) / 2;
  const std::uint32_t lows = (1U << k) - 1;
  const std::uint32_t highs = max_weight >> k;

  Buckets halves = buckets.like(sets * (lows + highs));
  EntryQueue queue(halves);
  for (std::uint32_t set = 0, first = 0; set < sets; ++set, first += lows + highs) {
    queue.push_for_each(weights.count, 2, [&](std::uint32_t i, const auto& push_if) {
      const auto [point, bucket, negative] = buckets.content(set * weights.count + i);
      const std::uint32_t weight = point != nullptr ? weights[i] : 0;
      const std::uint32_t low = weight & lows;
      const std::uint32_t high = weight >> k;
      push_if(low != 0, {point, first + low - 1, negative});
      push_if(high != 0, {point, first + lows + high - 1, negative});
    });
  }
  queue.flush();
  halves.drain();

  std::vector<Sum> sums;
  for (std::uint32_t first = 0; sums.size() < sets; first += lows + highs) {
    const Sum parts[]{running_sum(halves, first, lows), running_sum(halves, first + lows, highs)};
    sums.push_back(math::join_windows(parts, 2, k));
  }
  return sums;
}

}  // namespace warpmsm::host
