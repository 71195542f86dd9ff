#include "host/cpu/row_shapes.hpp"

#include <algorithm>

namespace warpmsm::host {

namespace {

std::size_t end_base(const core::Row& row) {
  return row.indices ? row.indices->bases : row.offset + row.scalars.size;
}

}  // namespace

std::vector<plan::RowExtent> extents_of(const core::Group& group, std::span<const core::Row> rows) {
  constexpr std::size_t kSamplesOfBatch = 64;
  const std::size_t samples = std::clamp<std::size_t>(kSamplesOfBatch / (rows.size() + 1), 1, 8);
  std::vector<plan::RowExtent> extents;
  extents.reserve(rows.size());
  for (const core::Row& row : rows) {
    const std::size_t terms = row.scalars.size;
    const util::Sample sample(terms, samples);
    int bits = 0;
    for (std::size_t k = 0; k < sample.size(); ++k) {
      bits = std::max(bits, group.length_of(row.scalars[sample[k]], row.scalars.format));
    }
    extents.push_back({terms, row.offset, end_base(row), bits});
  }
  return extents;
}

std::vector<plan::Wave> waves_of(const core::Group& group, std::span<const core::Row> rows,
                                 std::span<const std::size_t> chosen, int threads) {
  // A lone thread has nothing to share, so the scalars need no look.
  std::vector<std::uint64_t> costs(chosen.size(), 1);
  for (std::size_t i = 0; i < chosen.size() && threads > 1; ++i) {
    const codec::ScalarView& scalars = rows[chosen[i]].scalars;
    const util::Sample sample(scalars.size, plan::kSamplesOfRow);
    costs[i] = plan::cost_in_terms(scalars.size, group.lengths_of(scalars, sample),
                                   group.info().scalar_bits);
  }
  return plan::share_rows(costs, threads);
}

}  // namespace warpmsm::host
