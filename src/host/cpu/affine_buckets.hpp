// Buckets that stay affine, on any processor. Additions wait in a batch, to share an inversion.
//
// A point that meets an empty bucket is stored. One that meets a full bucket takes its content away
// into the batch, and their sum comes back later as a new point for that bucket. No two additions
// in a batch share anything, so equal scalars fill it as well as random ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "host/cpu/affine_reduction.hpp"
#include "host/cpu/slope.hpp"
#include "math/curve/xyzz.hpp"
#include "math/field/powers.hpp"
#include "plan/cpu_planner.hpp"
#include "util/huge_pages.hpp"

namespace warpmsm::host {

template <class F>
class AffineBuckets {
  using Proxy = typename Slope<F>::Proxy;

 public:
  using Stored = math::Affine<F>;
  using Sum = math::Xyzz<F>;

  explicit AffineBuckets(std::size_t count)
      : slots_(util::large_array<Stored>(count)), full_(count) {}

  [[gnu::flatten]] void add(std::span<const Entry<Stored>> entries) {
    fetching_ahead(entries, slots_.get(), [this](const Entry<Stored>& entry) {
      const Stored& point = *entry.point;
      if (point.is_identity()) return;
      place(entry.bucket, point.x, choose(entry.negative, -point.y, point.y));
      while (filling_.size == plan::kAffineBatch) complete_batch();
    });
  }

  /// Completes the additions that are waiting.
  void drain() {
    while (filling_.size > 0) complete_batch();
  }

  std::size_t size() const { return full_.size(); }
  static AffineBuckets like(std::size_t count) { return AffineBuckets(count); }

  Entry<Stored> content(std::uint32_t bucket) const {
    return {full_[bucket] != 0 ? &slots_[bucket] : nullptr, bucket, false};
  }

  std::vector<Sum> reduce(const plan::Weights& weights) { return reduce_by_halves(*this, weights); }

 private:
  /// (x, y) plus the point at `other_x` on the line of that slope.
  struct Addition : Slope<F> {
    F x, y, other_x;
    std::uint32_t bucket;
  };

  struct Batch {
    /// One more, for the product of them all.
    std::unique_ptr<Addition[]> additions =
        std::make_unique_for_overwrite<Addition[]>(plan::kAffineBatch + 1);
    std::size_t size = 0;
  };

  void place(std::uint32_t bucket, const F& x, const F& y) {
    Stored& held = slots_[bucket];
    full_[bucket] ^= 1;
    if (full_[bucket] != 0) {
      held.x = x;
      held.y = y;
    } else {
      begin_addition(bucket, held, x, y);
    }
  }

  [[gnu::noinline, gnu::flatten]] void begin_addition(std::uint32_t bucket, const Stored& held,
                                                      const F& x, const F& y) {
    Addition& next = filling_.additions[filling_.size];
    next.run.value = x - held.x;
    next.rise = y - held.y;
    if (next.run.value.is_zero()) [[unlikely]] {  // One zero would spoil the whole batch.
      next.run.value = y + held.y;
      if (next.run.value.is_zero()) return;  // Opposite points leave the bucket empty.
      const F xx = square(x);
      next.rise = xx + xx + xx;
    }
    next.run.prepare();
    if (filling_.size++ == 0) next.earlier = Proxy::one();
    filling_.additions[filling_.size].earlier = next.earlier * next.run.proxy();
    next.other_x = x;
    next.x = held.x;
    next.y = held.y;
    next.bucket = bucket;
  }

  /// The sums may start as many additions again, but no more.
  [[gnu::noinline, gnu::flatten]] void complete_batch() {
    std::swap(filling_, completing_);
    const std::size_t count = std::exchange(completing_.size, 0);
    Proxy inverse = math::inverse(completing_.additions[count].earlier);
    const std::span additions(completing_.additions.get(), count);
    // In separate loops, the processor finds independent products to overlap.
    for (Addition& addition : std::views::reverse(additions))
      addition.rise = addition.divide(inverse);
    for (Addition& addition : additions) {
      addition.other_x = square(addition.rise) - addition.x - addition.other_x;
    }
    for (Addition& addition : additions) {
      prefetch(&slots_[addition.bucket]);
      addition.y = addition.rise * (addition.x - addition.other_x) - addition.y;
    }
    for (const Addition& addition : additions) place(addition.bucket, addition.other_x, addition.y);
  }

  std::unique_ptr<Stored[]> slots_;
  std::vector<std::uint16_t> full_;  // A byte could alias any pointer, which would be read again.
  Batch filling_;
  Batch completing_;
};

}  // namespace warpmsm::host
