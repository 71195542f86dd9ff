// Builds a table: computes the multiples of each base, and converts them to the stored form.
#pragma once

#include "cuda/field.cuh"
#include "cuda/kernels.hpp"
#include "cuda/launch.cuh"
#include "math/batch_store.hpp"

namespace warpmsm::cuda {

template <class F>
__global__ void __launch_bounds__(core::kBlockThreads) write_multiples(TableStage stage) {
  using Point = OutOfLine<math::Xyzz<F>>;
  const std::uint32_t i = thread_index();
  if (i >= stage.count) return;
  stage.table.write_multiples(
      Point{math::Xyzz<F>::from_affine(reinterpret_cast<const math::Affine<F>*>(stage.points)[i])},
      reinterpret_cast<Point*>(stage.multiples) + i * stage.table.points_per_base());
}

template <class Form>
__global__ void __launch_bounds__(core::kBlockThreads)
    store_multiples(TableStage stage, std::uint32_t total, std::uint32_t batch) {
  const std::uint32_t first = thread_index() * batch;
  if (first >= total) return;
  const bool all_exist = math::store_batch<Form>(
      reinterpret_cast<const math::Xyzz<typename Form::F>*>(stage.multiples) + first,
      min(batch, total - first), reinterpret_cast<typename Form::Stored*>(stage.stored) + first);
  if (!all_exist) *stage.lacks_image = 1;
}

template <class Form>
void build_table(const TableStage& stage, const Stream& stream) {
  // Each thread inverts once, at the cost of some fifty conversions. Enough threads to fill a large
  // GPU come first.
  constexpr std::uint32_t kThreads = 1 << 15;
  const std::uint32_t total = stage.count * stage.table.points_per_base();
  const auto batch = static_cast<std::uint32_t>(core::divide_up(total, kThreads));
  launch(write_multiples<typename Form::F>, stage.count, stream, stage);
  launch(store_multiples<Form>, core::divide_up(total, batch), stream, stage, total, batch);
}

}  // namespace warpmsm::cuda
