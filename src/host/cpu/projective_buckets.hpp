#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "host/cpu/entry_queue.hpp"
#include "host/cpu/native_points.hpp"
#include "math/curve/multiples.hpp"
#include "plan/cpu/cpu_planner.hpp"

namespace warpmsm::host {

/// Sets of buckets in a form's own coordinates, which need no inversion. Only those in use are
/// ever touched, so a wide window costs little on a few terms.
template <class Form>
class ProjectiveBuckets {
 public:
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;

  explicit ProjectiveBuckets(std::size_t count)
      : slots_(std::make_unique_for_overwrite<UnsetSum[]>(count)), used_(count) {}

  /// Inside a caller's loop, GCC compiles the additions up to half as slowly again.
  [[gnu::noinline]] void add(std::span<const Entry<Stored>> entries) {
    constexpr std::size_t kFetchDistance = 12;
    for (std::size_t i = 0; i < entries.size() + kFetchDistance; ++i) {
      if (i < entries.size()) {
        prefetch(&slots_[entries[i].bucket]);
        prefetch(entries[i].point);
      }
      if (i < kFetchDistance) continue;
      const Entry<Stored>& entry = entries[i - kFetchDistance];
      Sum& sum = slots_[entry.bucket].sum;
      if (std::exchange(used_[entry.bucket], 1) == 0) std::construct_at(&sum);
      sum += addend_of<Form>(entry.negative ? -*entry.point : *entry.point);
    }
  }

  /// For each set, the sum of weight * bucket.
  std::vector<Sum> reduce(const plan::Weights& weights) const {
    std::vector<Sum> sums;
    for (std::size_t first = 0; first < used_.size(); first += weights.count) {
      math::WeightedSum<Sum, plan::kBucketSetGap> total;
      for (std::uint32_t i = weights.count; i-- > 0;) {
        if (used_[first + i] != 0) total.add(weights[i], slots_[first + i].sum);
      }
      sums.push_back(total.total());
    }
    return sums;
  }

 private:
  union UnsetSum {
    UnsetSum() {}
    Sum sum;
  };

  std::unique_ptr<UnsetSum[]> slots_;
  std::vector<std::uint8_t> used_;
};

}  // namespace warpmsm::host
