#pragma once

#include <future>  // Released programs may count on it.
#include <memory>
#include <utility>

#include "warpmsm/point.hpp"

namespace warpmsm {

namespace detail {
class PendingSum;
}

/// An MSM that is under way. Copies share it, and the last of them to be destroyed waits for it.
/// One on the CPU that has not begun is dropped instead.
class WARPMSM_API Future {
 public:
  /// Waits for the sum, or throws what `Bases::msm` would have. Later calls do the same.
  Point result() const;

  /// Whether the work has ended, well or badly, so that `result` would not wait for it.
  bool done() const;

 private:
  friend class Bases;
  explicit Future(std::shared_ptr<detail::PendingSum> sum) : sum_(std::move(sum)) {}

  std::shared_ptr<detail::PendingSum> sum_;
};

}  // namespace warpmsm
