#pragma once

#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

/// The points stay on the GPU from the first level to the last. `gpu` must have the native form.
void run_point_levels(const GpuGroup& gpu, const core::PointLevels& work,
                      const core::Settings& settings);

}  // namespace warpmsm::cuda
