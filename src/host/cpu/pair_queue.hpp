// Additions of affine points that do not depend on each other, and so can share inversions.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "host/cpu/pair_adder.hpp"
#include "plan/cpu/cpu_planner.hpp"

namespace warpmsm::host {

template <class F>
class PairQueue {
  using Point = math::Affine<F>;

 public:
  explicit PairQueue(std::shared_ptr<PairAdder<F>> adder) : adder_(std::move(adder)) {}

  /// The sum is written by the end of the next `flush`. It may replace either of its own points,
  /// but none of another pair's.
  void push(const Point& first, const Point& second, Point& sum) {
    PointPair<F>& pair = pairs_[size_++];
    pair.first = {&first, false, false};
    pair.second = {&second, false, false};
    pair.sum = &sum;
    if (size_ == plan::kAffineBatch) flush();
  }

  [[gnu::noinline]] void flush() { adder_->add({pairs_.get(), std::exchange(size_, 0)}); }

 private:
  std::shared_ptr<PairAdder<F>> adder_;
  std::unique_ptr<PointPair<F>[]> pairs_ =
      std::make_unique_for_overwrite<PointPair<F>[]>(plan::kAffineBatch);
  std::size_t size_ = 0;
};

}  // namespace warpmsm::host
