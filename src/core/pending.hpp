#pragma once

#include <functional>

namespace warpmsm::core {

/// Work that is under way. Destroying it waits for whatever is still using the input.
template <class Value>
struct Pending {
  /// Whether `get` would not have to wait. This never waits itself.
  std::function<bool()> is_done;
  /// Call it once, and neither function after that.
  std::function<Value()> get;
};

}  // namespace warpmsm::core
