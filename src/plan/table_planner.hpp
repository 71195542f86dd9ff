// Chooses the table of multiples that a set of bases keeps.
#pragma once

#include <cstdint>
#include <functional>

#include "plan/job.hpp"

namespace warpmsm::plan {

/// The `precompute` option.
struct TableRequest {
  enum class Kind : std::uint8_t { kPoints, kAuto, kBucketSet };
  Kind kind = Kind::kPoints;
  int points = 1;

  bool wants_table() const { return kind != Kind::kPoints || points > 1; }
};

/// The time that a device would take over a job, under the given overrides.
using JobCost = std::function<double(const Job&, const Overrides&)>;

/// Enough rows like that one to keep any device busy.
Job in_a_batch(Job row);

/// The table for MSMs of all `bases` terms. "auto" stores at most `max_points` in all.
Recoding plan_table(const math::GroupInfo& group, const Job& bases, TableRequest request,
                    std::uint64_t max_points, const Overrides& overrides, const JobCost& cost);

}  // namespace warpmsm::plan
