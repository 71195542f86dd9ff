// Builds a table: computes the multiples of each base, and converts them to the stored form.
#pragma once

#include "cuda/kernels.hpp"
#include "cuda/workers.cuh"
#include "math/batch_store.hpp"
#include "math/forms.hpp"
#include "math/multiples.hpp"

namespace warpmsm::cuda {

template <class G, class F>
__global__ void __launch_bounds__(core::kBlockThreads) write_multiples(TableStage stage) {
  using W = Workers<G>;
  using Native = math::NativeForm<G, F>;
  using Point = OutOfLine<typename Native::Point>;
  const std::uint32_t i = W::index();
  if (i >= stage.count) return;
  Point point{Native::to_point(
      W::template array<const typename Native::Stored>(stage.points)[stage.counts_up ? 0 : i])};
  if (stage.counts_up) point = math::multiple(point, math::Integer<1>{i + 1});
  stage.table.write_multiples(
      point, W::template array<Point>(stage.multiples) + i * stage.table.points_per_base());
}

template <class Form>
__global__ void __launch_bounds__(core::kBlockThreads)
    store_rows(const std::byte* points, std::uint32_t count, std::uint32_t row, std::byte* stored,
               std::uint32_t* lacks_image) {
  using W = Workers<typename Form::Group>;
  const std::uint32_t first = W::index() * row;
  if (first >= count) return;
  const bool all_exist = math::store_batch<Form>(
      W::template array<const typename Form::Point>(points) + first, min(row, count - first),
      W::template array<typename Form::Stored>(stored) + first);
  if (!all_exist) *lacks_image = 1;
}

/// Batch inversion in parallel: each worker takes a row, and inverts its product at the cost of
/// some fifty conversions. Sharing those inversions further would save no time, because this many
/// fill a large GPU about once. `lacks_image` may be null for a native form.
template <class Form>
void store_points(const std::byte* points, std::uint32_t count, std::byte* stored,
                  std::uint32_t* lacks_image, Stream stream) {
  constexpr std::uint32_t kRows = 1 << 15;
  const auto row = static_cast<std::uint32_t>(core::divide_up(count, kRows));
  Workers<typename Form::Group>::launch(store_rows<Form>, core::divide_up(count, row), stream,
                                        points, count, row, stored, lacks_image);
}

template <class Form>
void build_table(const TableStage& stage, Stream stream) {
  using G = typename Form::Group;
  Workers<G>::launch(write_multiples<G, typename Form::F>, stage.count, stream, stage);
  store_points<Form>(stage.multiples, stage.count * stage.table.points_per_base(), stage.stored,
                     stage.lacks_image, stream);
}

}  // namespace warpmsm::cuda
