// Whether precompute="auto" chooses well on the CPU. It takes turns with no table and with other
// tables, and each counter is the share of the time that one saves.
#include <list>

#include "api/registry.hpp"
#include "core/table.hpp"
#include "harness.hpp"
#include "take_turns.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.hpp"
#include "workload.hpp"

namespace warpmsm::bench {
namespace {

using Kind = plan::TableRequest::Kind;

/// "auto" may build only a table that saves the first, and must build one if any saves the second.
constexpr double kLeastGain = 0.1;
constexpr double kClearGain = 0.2;

void compare_tables(const std::string& name, int log, int threads, benchmark::State& state) {
  const Workload& work = Workload::get(name, {std::size_t{1} << log});
  const api::GroupEntry& group = api::find_group(name);
  const auto backend = api::open_backend(group, "cpu", 0);
  std::list<core::Table> tables;
  std::map<std::string, std::function<bool()>> runs;
  const auto enter = [&](const std::string& label, plan::TableRequest request, int window = 0) {
    const core::Settings settings{threads, {.window = window}};
    const core::Table& table = tables.emplace_back(group.info(), *backend, work.points(),
                                                   codec::Validation::kNone, request, settings);
    runs[label] = [&work, &table, settings] {
      work.check(table.msm(work.rows(), settings));
      return true;
    };
    return table.recoding();
  };
  constexpr plan::TableRequest kFull{.points = 1000};
  const int window = backend->plan_table(work.points().size, kFull, {threads}).window;
  const plan::Recoding chosen = enter("auto", {Kind::kAuto});
  enter("none", {});
  enter("bucket_set", {Kind::kBucketSet});
  enter("four", {.points = 4});
  for (const int step : {-1, 0, 1})
    enter(util::concat("full_", window + step), kFull, window + step);

  for ([[maybe_unused]] const auto iteration : state) {
    auto times = take_turns(runs);
    const double plain = times.extract("none").mapped();
    state.counters["none_ms"] = plain;
    std::string label = util::concat(chosen.points_per_base(), " points, window ", chosen.window);
    bool is_missed = chosen.has_table() && 1 - times["auto"] / plain < kLeastGain;
    for (const auto& [table, time] : times) {
      state.counters[table] = 1 - time / plain;
      is_missed = is_missed || (!chosen.has_table() && 1 - time / plain >= kClearGain);
    }
    state.SetLabel(is_missed ? label + ", missed the goal" : label);
  }
}

}  // namespace

void register_cpu_tables() {
  for (const std::string& group : groups()) {
    for (int log = 8; log <= 18; ++log) {
      for (const int threads : {1, 2}) {
        add(util::concat("cpu_tables/", group, "/log2n:", log, "/threads:", threads),
            [=](benchmark::State& state) { compare_tables(group, log, threads, state); })
            ->Iterations(1);
      }
    }
  }
}

}  // namespace warpmsm::bench
