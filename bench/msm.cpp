// Whole MSMs, named <kind>/<group>/<device>/<shape>. The scalars start in pageable host memory,
// and the time runs until the affine results are back there. sppark validates nothing, so the
// subgroup test is turned off, except in the benchmarks that are named for it.
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "api/input/arguments.hpp"
#include "api/registry.hpp"
#include "core/table.hpp"
#include "harness.hpp"
#include "host_memory.hpp"
#include "progress_bar.hpp"
#include "sppark/peer.hpp"
#include "util/text.hpp"
#include "workload.hpp"

namespace warpmsm::bench {
namespace {

using testing::Distribution;

constexpr int kSmallestLog = 1;
constexpr int kLargestLog = 26;

struct Case {
  std::string group;
  std::string device;
  Shape shape;
  Precompute precompute = 1;
  plan::Overrides overrides{};

  std::unique_ptr<core::Backend> open() const {
    run_self_tests(group, device);
    return api::open_backend(api::find_group(group), device, shape.bases());
  }
};

/// Runs `work` on `settings`, under a progress bar if there is a terminal to show one.
template <class Work>
void with_progress_bar(std::size_t terms, core::Settings settings, const Work& work) {
  const util::ProgressCallback bar = isatty(STDERR_FILENO) != 0 ? draw_progress_bar : nullptr;
  util::ProgressTracker tracker(bar, terms);
  settings.progress = tracker.progress();
  work(settings);
  tracker.finish();
}

/// Times `run`, then runs it once more with stage timers, which would slow the small sizes.
/// "upload" overlaps the other stages.
template <class Run>
void measure_with_stages(benchmark::State& state, const Case& request, const Workload& work,
                         const Run& run) {
  core::Settings settings = api::settings_from({});
  settings.overrides = request.overrides;
  const auto checked = [&](const core::Settings& how) { work.check(run(how)); };
  measure(
      state, [&] { checked(settings); },
      [&] { with_progress_bar(core::terms_in(work.rows()), settings, checked); });
  if (once()) return;
  core::StageTimes times;
  settings.stage_times = &times;
  checked(settings);
  for (const auto& [stage, seconds] : times) state.counters[stage + "_ms"] = 1e3 * seconds;
}

void resident(const Case& request, benchmark::State& state) {
  const Workload& work = Workload::get(request.group, request.shape);
  const math::GroupInfo& group = api::find_group(request.group).info();
  core::Settings importing = api::settings_from({});
  importing.overrides = request.overrides;
  const HostMemoryCounter memory(state, work.input_bytes());

  const auto backend = request.open();
  const auto start = std::chrono::steady_clock::now();
  std::unique_ptr<const core::Table> table;
  with_progress_bar(work.points().size, importing, [&](const core::Settings& settings) {
    table = std::make_unique<core::Table>(
        group, *backend, work.points(), codec::Validation::kOnCurve,
        api::table_request({.precompute = request.precompute}), settings);
  });
  const std::chrono::duration<double, std::milli> building =
      std::chrono::steady_clock::now() - start;
  state.counters["build_ms"] = building.count();
  const std::size_t native_bytes = table->stored_points() * group.stored_bytes(group.native_form);
  state.counters["table_mb"] =
      static_cast<double>(std::max(native_bytes, table->gpu_bytes())) / 1e6;
  state.counters["table_points"] = table->recoding().points_per_base();
  state.counters["table_window"] = table->recoding().window;

  measure_with_stages(state, request, work,
                      [&](const auto& settings) { return table->msm(work.rows(), settings); });
}

void one_shot(const Case& request, benchmark::State& state) {
  const Workload& work = Workload::get(request.group, request.shape);
  const HostMemoryCounter memory(state, work.input_bytes());
  const auto backend = request.open();
  measure_with_stages(state, request, work, [&](const auto& settings) {
    return std::vector<math::RawPoint>{
        backend->msm({work.points()}, work.rows().front(), settings)};
  });
}

/// Making the bases resident. What kSubgroup takes beyond kOnCurve is the subgroup test.
template <codec::Validation kValidation>
void validating(const Case& request, benchmark::State& state) {
  const Workload& work = Workload::get(request.group, request.shape);
  core::Settings settings = api::settings_from({});
  settings.overrides = request.overrides;
  const auto backend = request.open();
  std::optional<core::Table> table;
  measure(state, [&] {
    table.emplace(api::find_group(request.group).info(), *backend, work.points(), kValidation,
                  plan::TableRequest{}, settings);
  });
  work.check(table.value().msm(work.rows(), settings));  // NOLINT(*-optional-access)
}

/// Decoding and testing the bases, against one MSM on them.
void validating_against_msm(const Case& request, benchmark::State& state) {
  // Below that size the 64 exact tests weigh more.
  const double goal = request.shape.row_terms >= 1 << 16 ? 0.5 : INFINITY;
  const Workload& work = Workload::get(request.group, request.shape);
  const core::Settings settings = api::settings_from({});
  const auto backend = request.open();
  const auto make_bases = [&] {
    return backend->import({work.points(), codec::Validation::kSubgroup}, settings);
  };
  const auto bases = make_bases();
  measure_against(state, make_bases, [&] { work.check(bases->msm(work.rows(), settings)); }, goal);
}

void resident_in_sppark(const Case& request, benchmark::State& state) {
  const Workload& work = Workload::get(request.group, request.shape);
  release_memory();
  const auto bases = sppark_drivers().at(request.group)(work.points().data, work.points().size);
  measure(state, [&] { work.check({bases->msm(work.rows().front().scalars.data)}); });
}

void register_shape(const std::string& group, const std::string& label, const Shape& shape) {
  const auto add_case = [&](const std::string& kind, Case request, auto body) {
    if (!request.overrides.gpu_method) request.overrides.gpu_method = usual_method();
    add(util::concat(kind, '/', group, '/', request.device, '/', label),
        [=](benchmark::State& state) { body(request, state); });
  };
  for (const std::string device : {"cuda", "cpu"}) {
    if (device == "cuda" && !has_gpu()) continue;
    add_case("resident", {group, device, shape}, resident);
    if (device == "cuda" && api::find_group(group).info().has_edwards_image) {
      add_case("without_edwards", {group, device, shape, 1, {.form = math::Form::kWeierstrass}},
               resident);
    }
    const math::GroupInfo& info = api::find_group(group).info();
    for (const char* method : {"integer", "tensor", "affine"}) {
      const plan::Overrides forced{.gpu_method = plan::gpu_method(method)};
      const bool lacks_it = forced.gpu_method == plan::GpuMethod::kAffine &&
                            !plan::has_pair_sums(info, info.native_form);
      if (device == "cuda" && !lacks_it)
        add_case(method, {group, device, shape, 1, forced}, resident);
    }
    if (shape.rows == 1) add_case("one_shot", {group, device, shape}, one_shot);
    add_case("table_of_4", {group, device, shape, 4}, resident);
    add_case("table", {group, device, shape, 1000}, resident);
    add_case("bucket_set", {group, device, shape, "bucket_set"}, resident);
    add_case("auto", {group, device, shape, "auto"}, resident);
    if (shape != Shape{shape.row_terms} || !info.has_cofactor) continue;
    add_case("on_curve", {group, device, shape}, validating<codec::Validation::kOnCurve>);
    add_case("subgroup", {group, device, shape}, validating<codec::Validation::kSubgroup>);
    add_case("subgroup_against_msm", {group, device, shape}, validating_against_msm);
  }
  if (!has_gpu() || shape.rows > 1) return;
  if (shape.narrow_bytes == 0) {  // To compare with the planner's own choice.
    const int log = std::countr_zero(shape.row_terms);
    for (int window = std::max(plan::kMinWindow, log - 7); window < std::min(log, 23); ++window) {
      add_case(util::concat("window_", window), {group, "cuda", shape, 1, {.window = window}},
               resident);
    }
  }
  if (shape.narrow_bytes == 0 && sppark_drivers().contains(group)) {
    add_case("resident", {group, "sppark", shape}, resident_in_sppark);
  }
}

}  // namespace

void register_msm() {
  const std::array<std::pair<const char*, Distribution>, 4> distributions{{
      {"uniform", Distribution::kUniform},
      {"equal", Distribution::kEqual},
      {"witness", Distribution::kWitness},
      {"short", Distribution::kShorts},
  }};
  for (const std::string& group : groups()) {
    for (const auto& [label, distribution] : distributions) {
      for (int log = kSmallestLog; log <= kLargestLog; ++log) {
        register_shape(group, util::concat(label, "/log2n:", log),
                       {std::size_t{1} << log, distribution});
      }
    }
    for (int log = kSmallestLog; log <= kLargestLog; ++log) {
      register_shape(group, util::concat("uint8/log2n:", log),
                     {.row_terms = std::size_t{1} << log,
                      .distribution = Distribution::kBytes,
                      .narrow_bytes = 1});
      register_shape(group, util::concat("uint16/log2n:", log),
                     {.row_terms = std::size_t{1} << log,
                      .distribution = Distribution::kShorts,
                      .narrow_bytes = 2});
    }
    register_shape(group, "batch/blobs:128x4096", {4096, Distribution::kUniform, 128});
    register_shape(group, "batch/ranges:128x64", {64, Distribution::kUniform, 128, true});
    register_shape(group, "batch/bytes:1024x256", {256, Distribution::kBytes, 1024});
  }
}

}  // namespace warpmsm::bench
