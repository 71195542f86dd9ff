// Chooses the table of multiples that a set of bases keeps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "plan/job.hpp"

namespace warpmsm::plan {

/// The options `precompute` and `row_length`.
struct TableRequest {
  enum class Kind : std::uint8_t { kPoints, kAuto, kBucketSet };
  Kind kind = Kind::kPoints;
  int points = 1;
  /// Zero for rows that use all the bases.
  std::uint64_t row_length = 0;

  /// The terms of the row that the table is chosen for.
  std::uint64_t terms_in_row(std::uint64_t bases) const {
    return std::max<std::uint64_t>(1, row_length == 0 ? bases : std::min(row_length, bases));
  }

  bool wants_table() const { return kind != Kind::kPoints || points > 1; }
};

/// The time that a device would take over a job, under the given overrides.
using JobCost = std::function<double(const Job&, const Overrides&)>;

/// Enough rows like that one to keep any device busy.
Job in_a_batch(Job row);

/// The table for as many bases as that job has terms. "auto" stores at most `max_points` in all.
Recoding plan_table(const math::GroupInfo& group, const Job& bases, TableRequest request,
                    std::uint64_t max_points, const Overrides& overrides, const JobCost& cost);

}  // namespace warpmsm::plan
