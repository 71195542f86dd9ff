// The self-tests of the transforms. A wrong scalar, unlike a wrong point, shows no sign of it, so
// these are all that stands between a faulty card and a wrong result.
#pragma once

#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

/// It covers the arithmetic on vectors too.
bool transforms_scalars_rightly(const GpuGroup& gpu);

bool transforms_points_rightly(const GpuGroup& gpu);

}  // namespace warpmsm::cuda
