#pragma once

#include <chrono>
#include <cstdint>
#include <map>

#include "api/registry.hpp"
#include "core/known_terms.hpp"
#include "core/table.hpp"
#include "plan/gpu/tuner.hpp"

namespace warpmsm::api {

/// Times real MSMs, from scalars in pageable memory to the affine sum. A wrong sum is a
/// DeviceError.
class CardStopwatch final : public plan::Stopwatch {
 public:
  /// Of `settings`, the threads and the memory limit count, and the progress is polled.
  CardStopwatch(const GroupEntry& group, cuda::Card card, const core::Settings& settings);

  double on_gpu(const plan::Trial& trial) override;
  plan::GpuPlan::Stages stages_on_gpu(const plan::Trial& trial) override;
  double on_cpu(std::uint64_t terms) override;
  double elapsed() const override;

 private:
  using Clock = std::chrono::steady_clock;

  void make_terms(std::size_t count);
  core::Settings settings_for(const plan::Trial& trial) const;
  core::Table make_bases(const core::Backend& backend, std::size_t count,
                         const core::Settings& settings);
  core::Table make_bases(const plan::Trial& trial);
  double run_once(const core::Table& bases, const core::Settings& settings);
  double best_time(const core::Table& bases, const core::Settings& settings);

  const GroupEntry& group_;
  cuda::Card card_;
  core::Settings settings_;
  util::Progress progress_;
  Clock::time_point began_ = Clock::now();

  /// Each size takes a prefix of these.
  core::KnownTerms terms_{group_.group, "raw"};
  std::map<std::size_t, math::RawPoint> sums_by_size_;
};

}  // namespace warpmsm::api
