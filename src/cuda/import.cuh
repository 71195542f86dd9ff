// Stage 1: decodes and checks bases, into packed Montgomery affine points.
#pragma once

#include "core/codecs.hpp"
#include "cuda/field.cuh"
#include "cuda/kernels.hpp"
#include "cuda/launch.cuh"

namespace warpmsm::cuda {

template <class G>
__global__ void __launch_bounds__(core::kBlockThreads) import_points(ImportStage stage) {
  using F = DeviceFp<typename G::Base>;
  const std::uint32_t i = thread_index();
  if (i >= stage.count) return;

  math::Affine<F> point;
  const core::PointFault fault = core::PointCodec<G, F>::decode(
      element_at(stage.encoded, i, stage.format.stride), stage.format, stage.validation, point);
  reinterpret_cast<math::Affine<F>*>(stage.points)[i] = point;
  if (fault != core::PointFault::kNone) {
    atomicMin(stage.first_fault, (stage.first_index + i) << 8 | static_cast<FirstFault>(fault));
  }
}

}  // namespace warpmsm::cuda
