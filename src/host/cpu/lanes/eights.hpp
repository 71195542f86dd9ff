// Deals a list of items to the lanes, eight at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "math/lanes/lane_set.hpp"

namespace warpmsm::host {

/// False if WARPMSM_NO_IFMA was set at the first call.
bool lanes_are_allowed();

/// The indices of eight items. Where there are fewer, the last is repeated.
using Items = math::Eight<std::size_t>;

/// Calls `together` on the items that `fits` accepts, and returns which items it has done. The
/// caller must do the rest: also those for which it returned false, or whose lanes diverged.
std::vector<bool> in_eights(std::size_t count, const std::function<bool(std::size_t)>& fits,
                            const std::function<bool(const Items&)>& together);

/// The items' addresses in an array that has `stride` elements for each.
template <class Element>
math::Eight<Element*> pick(Element* array, const Items& items, std::size_t stride = 1) {
  math::Eight<Element*> addresses;
  for (int lane = 0; lane < math::kLanes; ++lane) addresses[lane] = array + items[lane] * stride;
  return addresses;
}

}  // namespace warpmsm::host
