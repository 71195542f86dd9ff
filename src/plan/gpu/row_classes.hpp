// The rows of one job share a window, which cannot suit both long rows and short ones. So a batch
// may be cut into classes by the rows' lengths, and each class is then a job of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plan/gpu/gpu_planner.hpp"

namespace warpmsm::plan {

/// The places of some rows in their batch, in rising order.
using RowClass = std::vector<std::size_t>;

/// Whether any cut could part these rows. It spares most batches the planning.
bool differ_in_length(std::span<const std::uint64_t> row_lengths);

/// Every row is in one class, and the class of the longest comes first. `batch` describes all the
/// rows together.
std::vector<RowClass> plan_row_classes(const math::GroupInfo& group, const Job& batch,
                                       std::span<const std::uint64_t> row_lengths,
                                       const GpuTraits& gpu, const Overrides& overrides);

}  // namespace warpmsm::plan
