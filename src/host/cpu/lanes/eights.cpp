#include "host/cpu/lanes/eights.hpp"

#include <algorithm>
#include <cstdlib>

#include "util/forks.hpp"

namespace warpmsm::host {

bool lanes_are_allowed() {
  return util::made_once([] {
    const char* value = std::getenv("WARPMSM_NO_IFMA");  // NOLINT(concurrency-mt-unsafe)
    return value == nullptr || *value == '\0';
  });
}

std::vector<bool> in_eights(std::size_t count, const std::function<bool(std::size_t)>& fits,
                            const std::function<bool(const Items&)>& together) {
  constexpr int kFewest = 3;  // Eight items in the lanes take about as long as two outside them.
  std::vector<bool> done(count);
  for (std::size_t next = 0; next < count;) {
    Items items;
    int found = 0;
    for (; next < count && found < math::kLanes; ++next) {
      if (fits(next)) items[found++] = next;
    }
    if (found < kFewest) break;
    std::fill(items.begin() + found, items.end(), items[found - 1]);
    try {
      if (!together(items)) continue;
    } catch (const math::LanesDiverged&) {
      continue;
    }
    for (const std::size_t item : items) done[item] = true;
  }
  return done;
}

}  // namespace warpmsm::host
