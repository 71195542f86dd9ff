// What the planners share. Costs are in mixed additions, by their counts of wide multiplies.
#pragma once

#include <cmath>

#include "plan/job.hpp"

namespace warpmsm::plan {

inline constexpr double kXyzzDoubling = 0.86;

/// The work of one row of a job, on uniform scalars.
struct RowWork {
  RowWork(const Recoding& recoding, math::Form form, double terms)
      : full_addition(form == math::Form::kEdwards ? 1.29 : 1.44),
        doubling(form == math::Form::kEdwards ? 1.01 : kXyzzDoubling),
        entries_per_set(terms * recoding.windows / recoding.sets),
        used_buckets(-std::expm1(-entries_per_set / recoding.buckets) * recoding.buckets),
        additions_per_set(entries_per_set - (form == math::Form::kEdwards ? 0 : used_buckets)),
        joining(doubling * recoding.window * (recoding.sets - 1)) {}

  double full_addition;
  double doubling;
  double entries_per_set;
  double used_buckets;
  double additions_per_set;  // In XYZZ, a bucket's first point is free.
  double joining;
};

/// The cheapest plan among the recodings that the job allows.
template <class MakePlan>
auto cheapest_plan(const math::GroupInfo& group, const Job& job, const Overrides& overrides,
                   const MakePlan& make_plan) {
  const int first = overrides.window != 0 ? overrides.window : kMinWindow;
  const int bits = job.bits(group);
  // The bucket set's digits carry upward, so its windows cannot be cut short.
  const bool uses_table = job.table.has_table() && (!job.table.bucket_set || job.scalar_bits == 0);
  auto best =
      make_plan((uses_table ? job.table : Recoding::signed_digits(group, first)).cut_to(bits));
  for (int window = kMinWindow; overrides.window == 0 && window <= kMaxWindow; ++window) {
    const auto plan = make_plan(Recoding::signed_digits(group, window).cut_to(bits));
    if (plan.cost < best.cost) best = plan;
  }
  return best;
}

}  // namespace warpmsm::plan
