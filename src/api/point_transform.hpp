// The number-theoretic transform over points. Nearly all of its time goes to products by twiddles,
// so the host does the permutations, and a back end's `mul` the scaling.
#pragma once

#include "api/registry.hpp"
#include "warpmsm/domain.hpp"

namespace warpmsm::api {

struct PointDomain {
  const GroupEntry& entry;
  const core::Backend& backend;
  core::Roots roots;
  core::Settings settings;
};

PointSet transform_points(const PointDomain& domain, const core::Transform& transform,
                          const PointSet& points, const NttOptions& options);

}  // namespace warpmsm::api
