#include <algorithm>
#include <bit>

#include "api/input/arguments.hpp"
#include "api/tuning/card_stopwatch.hpp"
#include "api/tuning/tunings.hpp"
#include "plan/gpu/memory_planner.hpp"
#include "util/text.hpp"

namespace warpmsm {
namespace {

constexpr double kSecondsPerGroup = 60;

/// Bases that had to stream would time the bus, so sizes stop at what half of the card holds.
std::uint64_t most_terms_to_time(const math::GroupInfo& group, const plan::GpuTraits& gpu,
                                 std::uint64_t max_terms) {
  std::uint64_t terms = std::bit_floor(std::min(max_terms, std::uint64_t{1} << plan::kMaxTunedLog));
  const math::Form form = plan::plan_gpu_form(group, terms, false, {}, {});
  while (terms > plan::kMinTermsForGpu &&
         plan::gpu_memory_needed(group, {.terms = terms, .form = form}, gpu, {}) > gpu.budget) {
    terms /= 2;
  }
  return terms;
}

plan::Tuning measure(const api::GroupEntry& group, const cuda::Card& card, std::uint64_t max_terms,
                     const core::Settings& settings) {
  plan::GpuTraits gpu = cuda::traits_of(group.kernels, group.info().native_form, card);
  gpu.budget = std::min(gpu.budget / 2, settings.memory_limit);
  api::CardStopwatch stopwatch(group, card, settings);
  return plan::choose_tuning(group.info(), gpu, most_terms_to_time(group.info(), gpu, max_terms),
                             kSecondsPerGroup, stopwatch, settings.progress);
}

}  // namespace

std::map<std::string, TuningReport> tune(const std::vector<std::string>& groups,
                                         const Options& options, std::size_t max_terms) {
  std::vector<const api::GroupEntry*> entries;
  for (const std::string& name : groups.empty() ? warpmsm::groups() : groups) {
    const api::GroupEntry* entry = &api::find_group(name);
    if (std::ranges::count(entries, entry) == 0) entries.push_back(entry);
  }
  api::require_within_limit(max_terms, "terms");
  if (max_terms < plan::kMinTermsForGpu) {
    util::refuse("max_terms must be at least ", plan::kMinTermsForGpu, ", not ", max_terms);
  }
  api::refuse_precompute(options, "tune");
  core::Settings settings = api::settings_from(options);
  if (settings.overrides.window != 0 || settings.overrides.gpu_method) {
    util::refuse("tune takes no window and no method: it chooses them");
  }
  const cuda::Card card = api::start_one_gpu(options.device);

  util::ProgressTracker tracker(options.progress, entries.size() * max_terms);
  settings.progress = tracker.progress().part(1, entries.size());
  std::map<std::string, TuningReport> chosen;
  for (const api::GroupEntry* entry : entries) {
    const plan::Tuning tuning = measure(*entry, card, max_terms, settings);
    api::keep_tuning(*entry, card, tuning);
    chosen.emplace(entry->name, plan::to_text(tuning));
  }
  cuda::release_scratch();  // The trials leave gigabytes of it.
  tracker.finish();
  return chosen;
}

}  // namespace warpmsm
