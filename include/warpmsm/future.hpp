#pragma once

#include <future>
#include <utility>

#include "warpmsm/point.hpp"

namespace warpmsm {

/// An MSM that is under way. Copies share it, and the last of them to be destroyed waits for it.
class Future {
 public:
  /// Waits for the sum, or throws what `Bases::msm` would have. Later calls do the same.
  Point result() const { return sum_.get(); }

 private:
  friend class Bases;
  explicit Future(std::shared_future<Point> sum) : sum_(std::move(sum)) {}

  std::shared_future<Point> sum_;
};

}  // namespace warpmsm
