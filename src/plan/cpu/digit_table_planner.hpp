// Plans the CPU's method for short rows, which host/cpu/digit_table_method.hpp describes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "plan/job.hpp"

namespace warpmsm::plan {

/// More rows than this would leave the cache between two steps of their joining.
inline constexpr std::size_t kRowsJoinedAtOnce = 512;

struct DigitTableJob {
  /// Those of all the rows together.
  std::uint64_t terms;
  std::uint64_t rows;
  /// How many different bases the terms have.
  std::uint64_t bases;
  /// The width of the scalars, with their sign.
  int bits;
};

struct DigitTablePlan {
  /// `buckets` counts the table's digits, and a base has `positions` columns.
  Recoding recoding;
  /// Whether each scalar is split into two halves, which `recoding` is then for.
  bool glv = false;
  /// Whether one table serves all the rows. Otherwise each term has a column of its own.
  bool shares_table = false;
  bool joins_in_batches = false;
  /// The time on one thread, in mixed additions.
  double cost = 0;

  int halves() const { return glv ? 2 : 1; }
  int sums_in_row() const { return halves() * recoding.sets; }

  /// A block ends with the first row that brings it to this many terms. Its last, nearly empty
  /// batches then take a few percent of its time.
  std::uint32_t terms_in_block() const { return (1 << 14) / (halves() * recoding.windows); }
};

DigitTablePlan plan_digit_tables(const math::GroupInfo& group, const DigitTableJob& job,
                                 bool has_lanes, const Overrides& overrides);

}  // namespace warpmsm::plan
