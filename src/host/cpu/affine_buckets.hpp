// Buckets that stay affine, whose additions wait in a batch to share an inversion.
//
// A bucket only refers to its point. A point that meets a full bucket takes its content away into
// the batch, and their sum comes back later as a new point for that bucket. No two pairs in a batch
// share anything, so equal scalars fill it as well as random ones. Nothing here branches on what a
// bucket holds, which cannot be predicted, and only the adder reads the points.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "host/cpu/affine_reduction.hpp"
#include "host/cpu/pair_adder.hpp"
#include "plan/cpu/cpu_planner.hpp"
#include "util/huge_pages.hpp"

namespace warpmsm::host {

template <class PointForm>
class AffineBuckets {
  using F = typename PointForm::F;

 public:
  using Form = PointForm;
  using Stored = math::Affine<F>;
  using Sum = typename Form::Sum;

  AffineBuckets(std::size_t count, std::shared_ptr<PairAdder<F>> adder)
      : adder_(std::move(adder)), held_(count), sums_(count) {}

  /// The points must outlive the buckets.
  void add(std::span<const Entry<Stored>> entries) {
    while (!entries.empty()) {
      // An entry makes at most one pair, so these cannot overfill the batch.
      const auto fitting = entries.first(std::min(entries.size(), kCapacity - filling_.size));
      entries = entries.subspan(fitting.size());
      place_each(fitting, [](const Entry<Stored>& entry) {
        return PointRef<F>(entry.point, entry.negative, false);
      });
      while (filling_.size >= kCapacity - kSlack) complete_batch();
    }
  }

  /// Completes the additions that are waiting.
  void drain() {
    while (filling_.size > 0) complete_batch();
  }

  std::size_t size() const { return held_.size(); }
  AffineBuckets like(std::size_t count) const { return {count, adder_}; }

  /// Its point is null if the bucket is empty. One that is not empty may still hold the identity.
  Entry<Stored> content(std::uint32_t bucket) const {
    return {held_[bucket].get(), bucket, held_[bucket].is_negated()};
  }

  std::vector<Sum> reduce(const plan::Weights& weights) { return reduce_by_halves(*this, weights); }

 private:
  static constexpr std::size_t kCapacity = plan::kAffineBatch;
  /// A batch with no more room than this counts as full.
  static constexpr std::size_t kSlack = kCapacity / 8;

  struct Batch {
    std::unique_ptr<PointPair<F>[]> pairs =
        std::make_unique_for_overwrite<PointPair<F>[]>(kCapacity);
    std::size_t size = 0;
  };

  /// The memory for sums. What was given back last is taken first, while it is still in the cache.
  class Pool {
   public:
    /// Each bucket may hold a sum, and each pair of a batch two while a third is in reserve.
    explicit Pool(std::size_t buckets)
        : points_(util::large_vector<Stored>(buckets + 3 * kCapacity)),
          free_(std::make_unique_for_overwrite<Stored*[]>(points_.size() + 1)) {}

    /// Gives each sum the place of one of its pair that is a sum itself, or else a free one.
    void make_room(std::span<PointPair<F>> pairs) {
      while (free_count_ < pairs.size()) free_[free_count_++] = &points_[used_++];
      assert(used_ <= points_.size());
      Stored** top = free_.get() + free_count_;
      for (PointPair<F>& pair : pairs) {
        const PointRef<F> own = choose(pair.first.is_sum(), pair.first, pair.second);
        pair.sum = choose(own.is_sum(), own, {top[-1], false, true}).get();
        top -= own.is_sum() ? 0 : 1;
      }
      free_count_ = top - free_.get();
    }

    /// Frees the place that a pair of two sums has to spare.
    void take_back(std::span<const PointPair<F>> pairs) {
      Stored** top = free_.get() + free_count_;
      for (const PointPair<F>& pair : pairs) {
        *top = pair.second.get();
        top += pair.first.is_sum() & pair.second.is_sum();
      }
      free_count_ = top - free_.get();
    }

    /// Frees each sum that is the identity, which would cost its bucket another addition, and gives
    /// the other pairs.
    std::span<PointPair<F>> drop_identities(std::span<PointPair<F>> pairs) {
      std::size_t kept = 0;
      for (const PointPair<F>& pair : pairs) {
        if (pair.sum->is_identity()) {
          free_[free_count_++] = pair.sum;
        } else {
          pairs[kept++] = pair;
        }
      }
      return pairs.first(kept);
    }

   private:
    util::LargeVector<Stored> points_;
    std::unique_ptr<Stored*[]> free_;
    std::size_t used_ = 0;
    std::size_t free_count_ = 0;
  };

  /// Gives each item's bucket point_of(item). That makes a pair if the bucket was full.
  template <class Item>
  void place_each(std::span<const Item> items, const auto& point_of) {
    constexpr std::size_t kFetchDistance = 16;
    PointRef<F>* const buckets = held_.data();
    PointPair<F>* next = filling_.pairs.get() + filling_.size;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i + kFetchDistance < items.size()) prefetch(buckets + items[i + kFetchDistance].bucket);
      const std::uint32_t bucket = items[i].bucket;
      const PointRef<F> point = point_of(items[i]);
      const PointRef<F> held = buckets[bucket];
      buckets[bucket] = choose(held.is_set(), {}, point);
      // GCC would copy a whole pair through the stack, with loads that stall on its narrow stores.
      next->first = held;
      next->second = point;
      next->bucket = bucket;
      next += held.is_set() ? 1 : 0;
    }
    filling_.size = next - filling_.pairs.get();
  }

  /// The sums may start as many pairs again, but no more.
  [[gnu::noinline]] void complete_batch() {
    std::swap(filling_, completing_);
    std::span pairs(completing_.pairs.get(), std::exchange(completing_.size, 0));
    sums_.make_room(pairs);
    const bool may_have_cancelled = adder_->add(pairs);
    sums_.take_back(pairs);
    if (may_have_cancelled) pairs = sums_.drop_identities(pairs);
    place_each<PointPair<F>>(pairs, [](const PointPair<F>& pair) {
      return PointRef<F>(pair.sum, pair.first.is_negated(), true);
    });
  }

  std::shared_ptr<PairAdder<F>> adder_;
  std::vector<PointRef<F>> held_;
  Pool sums_;
  Batch filling_;
  Batch completing_;
};

}  // namespace warpmsm::host
