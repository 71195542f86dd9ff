// Decodes and checks points, into packed stored points of the group's native form.
#pragma once

#include "codec/point_codec.hpp"
#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"
#include "math/curve/forms.hpp"
#include "math/curve/subgroup.hpp"
#include "plan/scalars/group_chains.hpp"

namespace warpmsm::cuda {

__device__ inline void report(const ImportStage& stage, std::uint32_t i, codec::PointFault fault) {
  atomicMin(stage.first_fault, (stage.first_index + i) << 8 | static_cast<plan::FirstFault>(fault));
}

/// One thread decodes each point, even over Fp2.
template <class G>
__global__ void __launch_bounds__(plan::kBlockThreads) decode_points(ImportStage stage) {
  using Fp = CalledFp<typename G::Base>;
  using Codec = codec::PointCodec<G, Fp>;
  const std::uint32_t i = thread_index();
  if (i >= stage.count) return;

  typename Codec::Affine point;
  const codec::PointFault fault =
      Codec::decode(stage.encoded + i * stage.stride, stage.format, stage.validation, point);
  if (fault != codec::PointFault::kNone) report(stage, i, fault);
  using Share = math::NativeForm<G, Fp>;
  auto* shares =
      reinterpret_cast<typename Share::Stored*>(stage.points) + std::size_t{i} * G::kDegree;
  for (int lane = 0; lane < G::kDegree; ++lane) {
    shares[lane] = Share::from_affine({math::part(point.x, lane), math::part(point.y, lane)});
  }
}

template <class G, class F>
__global__ void __launch_bounds__(plan::kBlockThreads) check_subgroup(ImportStage stage) {
  const std::uint32_t i = Workers<G>::index();
  if (i >= stage.count) return;
  const OutOfLine<math::Xyzz<F>> point{
      math::Xyzz<F>::from_affine(Workers<G>::template array<math::Affine<F>>(stage.points)[i])};
  if (!math::in_subgroup<G>(point)) report(stage, i, codec::PointFault::kOutsideSubgroup);
}

template <class G, class F>
__global__ void __launch_bounds__(plan::kBlockThreads)
    check_order(ImportStage stage, math::Chain order) {
  const std::uint32_t i = thread_index();
  if (i >= stage.count) return;
  const auto* points = reinterpret_cast<const math::EdwardsBase<F>*>(stage.points);
  if (!math::run_chain<G>(order, points[i]).is_identity()) {
    report(stage, i, codec::PointFault::kOutsideSubgroup);
  }
}

template <class G, class F>
std::size_t subgroup_check_stack() {
  if constexpr (G::kSubgroupTest == math::SubgroupTest::kByOrder) {
    return largest_stack(check_order<G, F>);
  } else if constexpr (G::kSubgroupTest != math::SubgroupTest::kNotNeeded) {
    return largest_stack(check_subgroup<G, F>);
  } else {
    return 0;
  }
}

template <class G, class F>
void import_points(const ImportStage& stage, Stream stream) {
  launch(decode_points<G>, stage.count, stream, stage);
  if (stage.validation != codec::Validation::kSubgroup) return;
  if constexpr (G::kSubgroupTest == math::SubgroupTest::kByOrder) {
    launch(check_order<G, F>, stage.count, stream, stage, plan::chain_of_order<G>());
  } else if constexpr (G::kSubgroupTest != math::SubgroupTest::kNotNeeded) {
    Workers<G>::launch(check_subgroup<G, F>, stage.count, stream, stage);
  }
}

}  // namespace warpmsm::cuda
