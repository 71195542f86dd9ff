// Whole MSMs, named <kind>/<group>/<device>/<distribution>/log2n:<size>. The scalars start in
// pageable host memory, and the time runs until the affine result is back there.
#include <array>
#include <string>
#include <vector>

#include "api/registry.hpp"
#include "api/settings.hpp"
#include "core/text.hpp"
#include "harness.hpp"
#include "sppark/peer.hpp"
#include "support/oracle.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::bench {
namespace {

using testing::Distribution;
using testing::Oracle;

constexpr int kSmallestLog = 10;
constexpr int kLargestLog = 26;

struct Case {
  std::string group;
  std::string device;
  Distribution distribution;
};

/// One job and its answer. The last one is kept, since the next benchmark often wants it again.
class Job {
 public:
  static const Job& get(const Case& request, const benchmark::State& state) {
    static Job job;
    job.prepare(request, std::size_t{1} << state.range(0));
    return job;
  }

  core::PointView points() const {
    return {points_.data(), scalars_.size(), core::point_format(info(), "raw")};
  }

  core::ScalarView scalars() const {
    return {Bytes(scalars_).data(), scalars_.size(), core::scalar_format(info(), "raw")};
  }

  void check(const core::RawPoint& result) const { require_right(result == expected_); }

 private:
  const core::GroupInfo& info() const { return api::find_group(group_).info(); }

  void prepare(const Case& request, std::size_t terms) {
    const Oracle& oracle = Oracle::of(request.group);
    const bool same_group = group_ == request.group;
    if (!same_group || logs_.size() < terms) {
      logs_ = testing::distinct_logs(terms);
      points_ = oracle.points(logs_);
    }
    if (!same_group || distribution_ != request.distribution || scalars_.size() != terms) {
      scalars_ = testing::random_scalars(oracle, terms, request.distribution);
      expected_ = oracle.sum(logs_, scalars_);
    }
    group_ = request.group;
    distribution_ = request.distribution;
  }

  std::string group_;
  Distribution distribution_{};
  std::vector<std::int64_t> logs_;
  std::vector<std::uint8_t> points_;
  std::vector<testing::Scalar> scalars_;
  core::RawPoint expected_;
};

/// Times `run`, then runs it once more with stage timers, which would slow the small sizes.
/// "upload" overlaps the other stages.
template <class Run>
void measure_with_stages(benchmark::State& state, const Job& job, const Run& run) {
  core::Settings settings = api::settings_from({});
  measure(state, [&] { job.check(run(settings)); });
  if (once()) return;
  core::StageTimes times;
  settings.stage_times = &times;
  job.check(run(settings));
  for (const auto& [stage, seconds] : times) state.counters[stage + "_ms"] = 1e3 * seconds;
}

std::unique_ptr<core::Backend> open(const Case& request, const Job& job) {
  return api::open_backend(api::find_group(request.group), request.device, job.scalars().size);
}

void resident(const Case& request, benchmark::State& state) {
  const Job& job = Job::get(request, state);
  const auto bases =
      open(request, job)->import(job.points(), core::Validation::kOnCurve, api::settings_from({}));
  measure_with_stages(state, job, [&](const core::Settings& settings) {
    return bases->msm(job.scalars(), 0, settings);
  });
}

void one_shot(const Case& request, benchmark::State& state) {
  const Job& job = Job::get(request, state);
  const auto backend = open(request, job);
  measure_with_stages(state, job, [&](const core::Settings& settings) {
    return backend->msm(job.points(), core::Validation::kOnCurve, job.scalars(), settings);
  });
}

void resident_in_sppark(const Case& request, benchmark::State& state) {
  const Job& job = Job::get(request, state);
  release_memory();
  const auto bases = sppark_drivers().at(request.group)(job.points().data, job.points().size);
  measure(state, [&] { job.check(bases->msm(job.scalars().data)); });
}

}  // namespace

void register_msm() {
  const std::array<std::pair<const char*, Distribution>, 3> distributions{{
      {"uniform", Distribution::kUniform},
      {"equal", Distribution::kEqual},
      {"witness", Distribution::kWitness},
  }};
  for (const std::string& group : groups()) {
    for (const auto& [label, distribution] : distributions) {
      for (int log = kSmallestLog; log <= kLargestLog; log += 2) {
        const auto add_case = [&](const char* kind, const char* device, auto body) {
          const Case request{group, device, distribution};
          add(core::concat(kind, '/', group, '/', device, '/', label),
              [=](benchmark::State& state) { body(request, state); })
              ->ArgName("log2n")
              ->Arg(log);
        };
        if (has_gpu()) add_case("resident", "cuda", resident);
        if (has_gpu() && sppark_drivers().contains(group)) {
          add_case("resident", "sppark", resident_in_sppark);
        }
        if (has_gpu()) add_case("one_shot", "cuda", one_shot);
        add_case("resident", "cpu", resident);
      }
    }
  }
}

}  // namespace warpmsm::bench
