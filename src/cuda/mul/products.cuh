// The kernels of `mul`, with one worker for each product.
#pragma once

#include "codec/scalar_codec.hpp"
#include "cuda/bases/store.cuh"
#include "cuda/stages.hpp"
#include "math/curve/forms.hpp"
#include "plan/scalars/group_chains.hpp"
#include "plan/scalars/window_table.hpp"

namespace warpmsm::cuda {

template <class G>
__device__ plan::ScalarOf<G> scalar_at(const ScalarsOnGpu& scalars, std::uint32_t i) {
  return codec::decode_scalar<CalledFp<typename G::Scalar>>(
      scalars.data + (i & scalars.index_mask) * scalars.stride, scalars.format);
}

template <class G, class F>
__global__ void __launch_bounds__(plan::kBlockThreads) run_chains(ChainStage stage) {
  using W = Workers<G>;
  using Native = math::NativeForm<G, F>;
  const std::uint32_t i = W::index();
  if (i >= stage.count) return;
  if (stage.scalars.data != nullptr) {
    plan::append_regular_chain<G>(scalar_at<G>(stage.scalars, i),
                                  stage.scalars.format.narrow_bits(), stage.chain);
  }
  const auto points = W::template array<const typename Native::Stored>(stage.points);
  W::template array<typename Native::Point>(stage.products)[i] =
      math::run_chain<G>(stage.chain, points[stage.has_one_point ? 0 : i]);
}

template <class G, class F>
__global__ void __launch_bounds__(plan::kBlockThreads)
    add_windows(WindowStage stage, plan::Recoder<typename G::Scalar> recoder) {
  using W = Workers<G>;
  using Native = math::NativeForm<G, F>;
  using Point = OutOfLine<typename Native::Point>;
  const std::uint32_t i = W::index();
  if (i >= stage.count) return;
  W::template array<Point>(stage.products)[i] =
      plan::product_by_table<Point>(W::template array<const typename Native::Stored>(stage.entries),
                                    stage.table.windows, recoder, scalar_at<G>(stage.scalars, i));
}

template <class G, class F>
__global__ void __launch_bounds__(plan::kBlockThreads) add_addends(AddendStage stage) {
  using W = Workers<G>;
  using Native = math::NativeForm<G, F>;
  const std::uint32_t i = W::index();
  if (i >= stage.count) return;
  auto& sum = W::template array<OutOfLine<typename Native::Point>>(stage.products)[i];
  const auto addend =
      W::template array<const typename Native::Stored>(stage.addends)[stage.has_one_addend ? 0 : i];
  if (!sum.add_if_free(addend)) sum.add_finite(addend);
}

template <class G, class F>
__global__ void __launch_bounds__(plan::kBlockThreads) add_butterflies(PointButterflyStage stage) {
  using W = Workers<G>;
  using Native = math::NativeForm<G, F>;
  using Point = OutOfLine<typename Native::Point>;
  const std::uint32_t i = W::index() / 2;
  if (i >= stage.count) return;
  const auto u = W::template array<const typename Native::Stored>(stage.us)[i];
  Point sum = W::template array<const Point>(stage.products)[i];
  if (W::index() % 2 != 0) sum = {-sum};
  if (!sum.add_if_free(u)) sum.add_finite(u);
  W::template array<Point>(stage.sums)[W::index()] = sum;
}

/// One thread writes each element of Fp.
template <class G>
__global__ void __launch_bounds__(plan::kBlockThreads) write_raw(ExportStage stage) {
  using Fp = CalledFp<typename G::Base>;
  const std::uint32_t point = thread_index() / (2 * G::kDegree);
  const std::uint32_t coordinate = thread_index() / G::kDegree % 2;
  const std::uint32_t lane = thread_index() % G::kDegree;
  if (point >= stage.count) return;
  const auto* shares = reinterpret_cast<const Fp*>(stage.affine);
  reinterpret_cast<typename Fp::Int*>(stage.products)[thread_index()] =
      shares[2 * (point * G::kDegree + lane) + coordinate].to_integer();
}

template <class G, class F>
void export_products(const ExportStage& stage, Stream stream) {
  store_points<math::ToAffine<G, F>>(stage.products, stage.count, stage.affine, nullptr,
                                     stage.threads_to_fill, stream);
  launch(write_raw<G>, std::uint64_t{stage.count} * 2 * G::kDegree, stream, stage);
}

}  // namespace warpmsm::cuda
