// Decodes points into packed stored points of the group's native form, and checks that they are on
// the curve.
#pragma once

#include "codec/point_codec.hpp"
#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"
#include "math/curve/forms.hpp"

namespace warpmsm::cuda {

template <class G>
using GpuCodec = codec::PointCodec<G, CalledFp<typename G::Base>>;

/// Until a point with a Z is decoded, the inverse of its Z waits in its place among the output.
template <class G>
struct ZInverses {
  using F = typename GpuCodec<G>::F;

  __device__ __forceinline__ F& operator[](std::size_t i) const {
    return reinterpret_cast<math::Affine<F>*>(points)[first + i].x;
  }

  std::byte* points;
  std::size_t first = 0;
};

/// With this many points to a thread, the inversion costs each of them about one product.
inline constexpr std::uint32_t kZsPerInversion = 32;

template <class G>
__global__ void __launch_bounds__(plan::kBlockThreads) invert_zs(ImportStage stage) {
  if constexpr (!math::IsEdwards<G>) {
    const std::uint32_t first = thread_index() * kZsPerInversion;
    if (first >= stage.count) return;
    GpuCodec<G>::invert_zs(stage.encoded + first * stage.stride, stage.stride,
                           min(kZsPerInversion, stage.count - first),
                           ZInverses<G>{stage.points, first});
  }
}

/// One thread decodes each point, even over Fp2.
template <class G>
__global__ void __launch_bounds__(plan::kBlockThreads) decode_points(ImportStage stage) {
  const std::uint32_t i = thread_index();
  if (i >= stage.count) return;

  typename GpuCodec<G>::Affine point;
  const codec::PointFault fault =
      GpuCodec<G>::decode(stage.encoded + i * stage.stride, stage.format, stage.validation,
                          &ZInverses<G>{stage.points}[i], point);
  if (fault != codec::PointFault::kNone) {
    atomicMin(stage.first_fault,
              (stage.first_index + i) << 8 | static_cast<plan::FirstFault>(fault));
  }
  using Share = math::NativeForm<G, CalledFp<typename G::Base>>;
  auto* shares =
      reinterpret_cast<typename Share::Stored*>(stage.points) + std::size_t{i} * G::kDegree;
  for (int lane = 0; lane < G::kDegree; ++lane) {
    shares[lane] = Share::from_affine({math::part(point.x, lane), math::part(point.y, lane)});
  }
}

template <class G>
void import_points(const ImportStage& stage, Stream stream) {
  if (stage.format.has_z()) {
    launch(invert_zs<G>, util::divide_up(stage.count, kZsPerInversion), stream, stage);
  }
  launch(decode_points<G>, stage.count, stream, stage);
}

}  // namespace warpmsm::cuda
