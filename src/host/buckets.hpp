#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/recoding.hpp"
#include "math/multiples.hpp"

namespace warpmsm::host {

/// One thread's set of buckets. Only those in use are ever touched, so a wide window costs little
/// on a few terms.
template <class Form>
class Buckets {
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;

 public:
  explicit Buckets(std::uint32_t count)
      : slots_(std::make_unique_for_overwrite<Slot[]>(count)), used_(count) {}

  /// The addition waits its turn behind a few others, while its operands reach the cache.
  void add(std::uint32_t bucket, const Stored& point, bool negative) {
    prefetch(slots_[bucket]);
    prefetch(point);
    apply(std::exchange(queue_[added_++ % queue_.size()], {&point, bucket, negative}));
  }

  /// The sum of weight * bucket.
  Sum reduce(const core::Weights& weights) {
    for (Addition& waiting : queue_) apply(std::exchange(waiting, {}));
    math::WeightedSum<Sum, core::kBucketSetGap> total;
    for (std::uint32_t bucket = weights.count; bucket-- > 0;) {
      if (used_[bucket] != 0) total.add(weights[bucket], slots_[bucket].sum);
    }
    return total.total();
  }

 private:
  union Slot {
    Slot() {}
    Sum sum;
  };

  struct Addition {
    const Stored* point;
    std::uint32_t bucket;
    bool negative;
  };

  template <class Item>
  static void prefetch(const Item& item) {
    constexpr std::size_t kLineBytes = 64;
    const auto* bytes = reinterpret_cast<const char*>(&item);
    for (std::size_t at = 0; at < sizeof item; at += kLineBytes) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + sizeof item - 1);
  }

  void apply(const Addition& addition) {
    if (addition.point == nullptr) return;
    Sum& sum = slots_[addition.bucket].sum;
    if (std::exchange(used_[addition.bucket], 1) == 0) std::construct_at(&sum);
    const Stored point = addition.negative ? -*addition.point : *addition.point;
    if (!sum.add_if_free(point)) sum.add_finite(point);
  }

  std::unique_ptr<Slot[]> slots_;
  std::vector<std::uint8_t> used_;
  std::array<Addition, 4> queue_{};
  std::size_t added_ = 0;
};

}  // namespace warpmsm::host
