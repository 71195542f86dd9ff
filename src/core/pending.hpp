#pragma once

#include <functional>

#include "math/groups/group_info.hpp"

namespace warpmsm::core {

/// A sum that is under way. Destroying it waits for whatever is still using the input.
struct Pending {
  /// Whether `get` would not have to wait. This never waits itself.
  std::function<bool()> is_done;
  /// Call it once, and neither function after that.
  std::function<math::RawPoint()> get;
};

}  // namespace warpmsm::core
