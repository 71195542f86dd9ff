// Decides which MSMs to time on a card, and what their times mean. The timing itself is a
// Stopwatch's, so the decisions can be tested on made-up times.
#pragma once

#include <cstdint>

#include "plan/gpu/gpu_planner.hpp"
#include "util/progress.hpp"

namespace warpmsm::plan {

/// One MSM of uniform scalars, on resident bases with no table.
struct Trial {
  std::uint64_t terms;
  math::Form form;
  GpuMethod method;
  Tuning tuning{};
};

/// All times are in seconds.
class Stopwatch {
 public:
  virtual ~Stopwatch() = default;

  virtual double on_gpu(const Trial& trial) = 0;
  virtual GpuPlan::Stages stages_on_gpu(const Trial& trial) = 0;
  virtual double on_cpu(std::uint64_t terms) = 0;

  /// Since it was made, the preparation of trials included.
  virtual double elapsed() const = 0;
};

/// Times each power of two from 32 terms up to `max_terms`, or as far as `budget` seconds allow. A
/// default gives way only to what was clearly faster.
Tuning choose_tuning(const math::GroupInfo& group, const GpuTraits& gpu, std::uint64_t max_terms,
                     double budget, Stopwatch& stopwatch, const util::Progress& progress = {});

}  // namespace warpmsm::plan
