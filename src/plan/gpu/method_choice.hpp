// Chooses how a GPU adds points, and in which form it keeps them.
#pragma once

#include <cstdint>

#include "plan/gpu/gpu_traits.hpp"
#include "plan/job.hpp"

namespace warpmsm::plan {

struct MethodChoice {
  GpuMethod method = GpuMethod::kInteger;
  /// A launch with fewer workers takes the integer method.
  std::uint64_t fewest_workers = 0;

  GpuMethod for_workers(std::uint64_t workers) const {
    return workers >= fewest_workers ? method : GpuMethod::kInteger;
  }
};

/// The one place that decides: by the override, or else the tuning, or else the race.
MethodChoice choose_method(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                           const Overrides& overrides);

/// Whether a job of that kind, of some size, could get `method` from a card that has passed its
/// self-test. If not, that test is spared.
bool may_choose(GpuMethod method, const math::GroupInfo& group, Job kind, const Tuning& tuning,
                GpuMethod race_winner, const Overrides& overrides);

/// Stands for additions that are no MSM, such as those of a table, and that `tune` does not time.
inline Job other_additions(std::uint64_t count, math::Form form) {
  return {.terms = count, .form = form, .streams_points = true};
}

/// The form in which that many bases are resident on a GPU.
math::Form plan_gpu_form(const math::GroupInfo& group, std::uint64_t bases, bool has_table,
                         const Tuning& tuning, const Overrides& overrides);

/// Throws std::invalid_argument if the overrides ask for a method that the group lacks.
void require_gpu_method(const math::GroupInfo& group, const Overrides& overrides);

}  // namespace warpmsm::plan
