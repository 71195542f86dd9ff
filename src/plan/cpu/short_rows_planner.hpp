// Picks the rows of a batch that the CPU sums together, and shares them among threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plan/cpu/cpu_planner.hpp"

namespace warpmsm::plan {

/// A row's length, and a range that holds all its bases.
struct RowExtent {
  std::uint64_t terms;
  std::uint64_t first_base;
  std::uint64_t end_base;
  /// The longest of a sample of its scalars, with the sign.
  int bits;
};

/// Each row of the batch is in one task, or among the others.
struct ShortRowsPlan {
  std::vector<std::vector<std::size_t>> tasks;
  int threads = 1;
  /// The rows that are better summed one by one.
  std::vector<std::size_t> others;
};

/// `table` is the one that the bases hold, which only a row on its own can use.
ShortRowsPlan plan_short_rows(const math::GroupInfo& group, std::span<const RowExtent> rows,
                              const Recoding& table, CpuTraits cpu, const Overrides& overrides);

}  // namespace warpmsm::plan
