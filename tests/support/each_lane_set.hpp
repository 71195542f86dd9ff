#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string_view>

#include "api/registry.hpp"
#include "host/cpu/lanes/kernels_on.hpp"
#include "host/host_backend.hpp"
#include "support/for_each_group.hpp"
#include "support/portable_lanes.hpp"

namespace warpmsm::testing {

/// Calls `check` with this processor's lanes if it has any, with their portable model, and with
/// null.
template <class G>
void with_each_lane_set(const std::function<void(const host::LaneKernels<G>*)>& check) {
  if (const auto* own = host::lane_kernels<G>()) check(own);
  {
    SCOPED_TRACE("the model of the lanes");
    check(host::KernelsOn<G, PortableLanes>::instance());
  }
  SCOPED_TRACE("no lanes");
  check(nullptr);
}

/// Calls `check` with a CPU back end on each of those.
inline void with_each_cpu(std::string_view group,
                          const std::function<void(const core::Backend&)>& check) {
  for_each_group([&]<class G>(G) {
    if (kGroupName<G> != group) return;
    with_each_lane_set<G>([&](const host::LaneKernels<G>* lanes) {
      check(*host::open_cpu_on(api::find_group(group).group, lanes));
    });
  });
}

}  // namespace warpmsm::testing
