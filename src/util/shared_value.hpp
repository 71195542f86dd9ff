#pragma once

#include <memory>
#include <utility>

#include "util/forks.hpp"

namespace warpmsm::util {

/// A shared value that one thread may replace while others go on using the old one.
template <class Value>
class SharedValue {
 public:
  std::shared_ptr<const Value> get() const {
    const auto lock = hold_off_forks();
    return value_;
  }

  /// Returns the old value, which is thus destroyed outside the lock.
  std::shared_ptr<const Value> replace(std::shared_ptr<const Value> value) {
    const auto lock = hold_off_forks();
    return std::exchange(value_, std::move(value));
  }

 private:
  std::shared_ptr<const Value> value_;
};

}  // namespace warpmsm::util
