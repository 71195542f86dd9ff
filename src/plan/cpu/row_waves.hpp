// Shares the CPU's threads among the rows of a batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace warpmsm::plan {

inline constexpr std::size_t kSamplesOfRow = 32;

/// How many terms with uniform scalars of `width` bits would take as long as a row whose scalars
/// have lengths like those of `sample`. It is at least 1. The columns of a circuit are equally
/// long, but many hold only bits or bytes.
std::uint64_t cost_in_terms(std::uint64_t terms, std::span<const int> sample, int width);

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
