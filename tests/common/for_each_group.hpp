#pragma once

#include <gtest/gtest.h>

#include "build_config.hpp"

namespace warpmsm::testing {

template <class Check, class... G>
void for_each_in(GroupList<G...> /*groups*/, const Check& check) {
  const auto traced = [&](auto group) {
    SCOPED_TRACE(kGroupName<decltype(group)>);
    check(group);
  };
  (traced(G{}), ...);
}

/// Calls check(G{}) for each group of the build.
template <class Check>
void for_each_group(const Check& check) {
  for_each_in(Groups{}, check);
}

/// Calls check(Params{}) for both fields of each group.
template <class Check>
void for_each_field(const Check& check) {
  for_each_group([&]<class G>(G) {
    check(typename G::Base{});
    check(typename G::Scalar{});
  });
}

}  // namespace warpmsm::testing
