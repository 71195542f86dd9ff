#include "api/tuning/card_stopwatch.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "util/text.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::api {
namespace {

/// A trial repeats for this long, which lets an idle card's clock rise. The first run also
/// allocates, so there are at least two.
constexpr double kSecondsOfRepeats = 0.1;
constexpr int kLeastRuns = 2;

}  // namespace

CardStopwatch::CardStopwatch(const GroupEntry& group, cuda::Card card,
                             const core::Settings& settings)
    : group_(group),
      card_(std::move(card)),
      settings_{.threads = settings.threads, .memory_limit = settings.memory_limit},
      progress_(settings.progress) {}

double CardStopwatch::on_gpu(const plan::Trial& trial) {
  return best_time(make_bases(trial), settings_for(trial));
}

plan::GpuPlan::Stages CardStopwatch::stages_on_gpu(const plan::Trial& trial) {
  const core::Table bases = make_bases(trial);
  core::Settings settings = settings_for(trial);
  run_once(bases, settings);
  core::StageTimes times;
  settings.stage_times = &times;
  run_once(bases, settings);
  return {.sort = times["digits"] + times["sort"],
          .accumulate = times["accumulate"],
          .reduce = times["clear"] + times["reduce"]};
}

double CardStopwatch::on_cpu(std::uint64_t terms) {
  return best_time(make_bases(*group_.open_cpu(group_.group), terms, settings_), settings_);
}

double CardStopwatch::elapsed() const {
  return std::chrono::duration<double>(Clock::now() - began_).count();
}

void CardStopwatch::make_terms(std::size_t count) {
  const math::GroupInfo& info = group_.info();
  if (terms_.size() >= count) return;
  std::vector<std::uint64_t> logs(count - terms_.size());
  std::ranges::generate(logs, std::mt19937_64(count));
  const math::RawPoint generator = group_.group.generator();
  const core::Products products{{{generator.data(), 1, codec::point_format(info, "raw")}},
                                {reinterpret_cast<const std::uint8_t*>(logs.data()), logs.size(),
                                 codec::scalar_format(info, "uint64")},
                                logs.size(),
                                terms_.append(logs)};
  open_gpu(group_, card_, {})->mul(products, settings_);
}

core::Settings CardStopwatch::settings_for(const plan::Trial& trial) const {
  core::Settings settings = settings_;
  settings.overrides = {.form = trial.form, .gpu_method = trial.method};
  return settings;
}

core::Table CardStopwatch::make_bases(const core::Backend& backend, std::size_t count,
                                      const core::Settings& settings) {
  make_terms(count);
  if (!sums_by_size_.contains(count)) sums_by_size_.emplace(count, terms_.sum(count));
  return {group_.info(), backend, terms_.source(count).points, codec::Validation::kOnCurve, {},
          settings};
}

core::Table CardStopwatch::make_bases(const plan::Trial& trial) {
  return make_bases(*open_gpu(group_, card_, trial.tuning), trial.terms, settings_for(trial));
}

double CardStopwatch::run_once(const core::Table& bases, const core::Settings& settings) {
  progress_.poll();
  const core::Row row{terms_.scalars(bases.size())};
  const double start = elapsed();
  const math::RawPoint sum = bases.msm({&row, 1}, settings).front();
  const double seconds = elapsed() - start;
  if (sum != sums_by_size_.at(bases.size())) {
    throw DeviceError(util::concat("a sum of ", bases.size(), " terms of ", group_.name,
                                   " came out wrong while cuda:", card_.ordinal,
                                   " was being tuned"));
  }
  return seconds;
}

double CardStopwatch::best_time(const core::Table& bases, const core::Settings& settings) {
  const double until = elapsed() + kSecondsOfRepeats;
  double best = run_once(bases, settings);
  for (int runs = 1; runs < kLeastRuns || elapsed() < until; ++runs) {
    best = std::min(best, run_once(bases, settings));
  }
  return best;
}

}  // namespace warpmsm::api
