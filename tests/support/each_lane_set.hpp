#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string_view>
#include <utility>

#include "host/cpu/lanes/kernels_on.hpp"
#include "support/for_each_group.hpp"
#include "support/portable_lanes.hpp"

namespace warpmsm::testing {

/// Runs `check` with the CPU back end on this processor's lanes if it has any, on their portable
/// model, and on none. Bases keep the lanes that they were made with.
inline void with_each_lane_set(std::string_view group, const std::function<void()>& check) {
  for_each_group([&]<class G>(G) {
    if (kGroupName<G> != group) return;
    auto& kernels = host::lane_kernels<G>();
    if (kernels != nullptr) check();
    const auto* own = std::exchange(kernels, host::KernelsOn<G, PortableLanes>::instance());
    {
      SCOPED_TRACE("the model of the lanes");
      check();
    }
    SCOPED_TRACE("no lanes");
    kernels = nullptr;
    check();
    kernels = own;
  });
}

}  // namespace warpmsm::testing
