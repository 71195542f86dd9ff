// Builds a table: computes the multiples of each base, and converts them to the stored form.
#pragma once

#include "cuda/kernels.hpp"
#include "cuda/workers.cuh"
#include "math/batch_store.hpp"

namespace warpmsm::cuda {

template <class G, class F>
__global__ void __launch_bounds__(core::kBlockThreads) write_multiples(TableStage stage) {
  using W = Workers<G>;
  using Point = OutOfLine<math::Xyzz<F>>;
  const std::uint32_t i = W::index();
  if (i >= stage.count) return;
  stage.table.write_multiples(
      Point{math::Xyzz<F>::from_affine(W::template array<const math::Affine<F>>(stage.points)[i])},
      W::template array<Point>(stage.multiples) + i * stage.table.points_per_base());
}

template <class Form>
__global__ void __launch_bounds__(core::kBlockThreads)
    store_multiples(TableStage stage, std::uint32_t total, std::uint32_t batch) {
  using W = Workers<typename Form::Group>;
  const std::uint32_t first = W::index() * batch;
  if (first >= total) return;
  const bool all_exist = math::store_batch<Form>(
      W::template array<const math::Xyzz<typename Form::F>>(stage.multiples) + first,
      min(batch, total - first), W::template array<typename Form::Stored>(stage.stored) + first);
  if (!all_exist) *stage.lacks_image = 1;
}

template <class Form>
void build_table(const TableStage& stage, Stream stream) {
  using G = typename Form::Group;
  // Each worker inverts once, at the cost of some fifty conversions. Enough of them to fill a large
  // GPU come first.
  constexpr std::uint32_t kWorkers = 1 << 15;
  const std::uint32_t total = stage.count * stage.table.points_per_base();
  const auto batch = static_cast<std::uint32_t>(core::divide_up(total, kWorkers));
  Workers<G>::launch(write_multiples<G, typename Form::F>, stage.count, stream, stage);
  Workers<G>::launch(store_multiples<Form>, core::divide_up(total, batch), stream, stage, total,
                     batch);
}

}  // namespace warpmsm::cuda
