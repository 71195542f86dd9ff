// Shares the CPU's threads among the rows of a batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace warpmsm::plan {

struct RowShare {
  std::size_t row;
  int threads;
};

/// Rows that run side by side, each starting as soon as one of `at_once` places is free.
struct Wave {
  std::vector<RowShare> rows;
  int at_once;
};

/// Waves to run one after another, which have each row once and never use more than `threads`.
/// Eight equal rows on twelve threads go as six on two threads each, and then two on six each. A
/// length counts terms with uniform scalars, and is at least 1.
std::vector<Wave> share_rows(std::span<const std::uint64_t> lengths, int threads);

}  // namespace warpmsm::plan
