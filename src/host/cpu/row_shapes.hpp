// Describes a batch's rows to the planners, from samples of their scalars.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/group.hpp"
#include "core/requests.hpp"
#include "plan/cpu/row_waves.hpp"
#include "plan/cpu/short_rows_planner.hpp"

namespace warpmsm::host {

/// No row may be empty.
std::vector<plan::RowExtent> extents_of(const core::Group& group, std::span<const core::Row> rows);

/// Shares the threads among the rows that `chosen` lists. A wave's rows are places in that list.
std::vector<plan::Wave> waves_of(const core::Group& group, std::span<const core::Row> rows,
                                 std::span<const std::size_t> chosen, int threads);

}  // namespace warpmsm::host
