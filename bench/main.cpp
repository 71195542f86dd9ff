#include <array>
#include <chrono>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string_view>

#include "build_config.hpp"
#include "energy.hpp"
#include "harness.hpp"
#include "plan/gpu/tuning.hpp"
#include "take_turns.hpp"
#include "warpmsm/warpmsm.hpp"

#if WARPMSM_WITH_CUDA
#include "cuda/runtime/runtime.hpp"

// NVIDIA's wheels have these functions, but not their header.
extern "C" cudaError_t cudaProfilerStart();  // NOLINT(readability-identifier-naming)
extern "C" cudaError_t cudaProfilerStop();   // NOLINT(readability-identifier-naming)
#endif

namespace warpmsm::bench {
namespace {

bool run_once = false;
std::string_view method = "auto";
bool any_failed = false;
std::optional<EnergyMeter> meter;

std::optional<double> gpu_joules() { return meter ? meter->joules() : std::nullopt; }

#if WARPMSM_WITH_CUDA
void profile(bool on) {
  if (has_gpu()) cuda::check(on ? cudaProfilerStart() : cudaProfilerStop(), "switch the profiler");
}

void register_gpu() {
  cudaDeviceProp card{};
  cuda::check(cudaGetDeviceProperties(&card, cuda::current_device()), "describe the device");
  benchmark::AddCustomContext("gpu", card.name);
  benchmark::AddCustomContext("gpu_multiprocessors", std::to_string(card.multiProcessorCount));
  std::array<char, 32> bus_id{};
  std::snprintf(bus_id.data(), bus_id.size(), "%08x:%02x:%02x.0", card.pciDomainID, card.pciBusID,
                card.pciDeviceID);
  meter.emplace(bus_id.data());
  register_card();
  register_gpu_operations();
}
#else
void profile(bool /*on*/) {}
void register_gpu() {}
#endif

}  // namespace

bool once() { return run_once; }

std::optional<plan::GpuMethod> usual_method() { return plan::gpu_method(method); }
std::string usual_method_name() { return std::string(method); }

bool has_gpu() {
  static const bool found = !devices().empty();
  return found;
}

void run_self_tests(const std::string& group, const std::string& device) {
  if (device == "cuda") self_test(group);
}

benchmark::internal::Benchmark* add(const std::string& name,
                                    const std::function<void(benchmark::State&)>& body) {
  auto* entry = benchmark::RegisterBenchmark(name.c_str(), [body](benchmark::State& state) {
    try {
      body(state);
    } catch (const std::exception& error) {
      any_failed = true;
      state.SkipWithError(error.what());
    }
  });
  if (once()) entry->Iterations(1);
  return entry->UseRealTime()->Unit(benchmark::kMillisecond);
}

void require_right(bool is_right) {
  if (!is_right) throw std::runtime_error("the result is wrong");
}

void measure(benchmark::State& state, const std::function<void()>& work,
             const std::function<void()>& warm_up) {
  if (!once()) (warm_up ? warm_up : work)();
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const std::optional<double> joules_before = gpu_joules();
  profile(true);
  for ([[maybe_unused]] const auto iteration : state) work();
  profile(false);
  if (const std::optional<double> joules = gpu_joules();
      joules && joules_before && Clock::now() - start >= std::chrono::seconds(1)) {
    state.counters["gpu_joules"] = {*joules - *joules_before, benchmark::Counter::kAvgIterations};
  }
}

void measure_against(benchmark::State& state, const std::function<void()>& work,
                     const std::function<void()>& baseline, double goal) {
  for ([[maybe_unused]] const auto iteration : state) {
    auto times = take_turns(
        {{"work", [&] { return work(), true; }}, {"baseline", [&] { return baseline(), true; }}});
    for (const auto& [name, time] : times) state.counters[name + "_ms"] = time;
    const double ratio = state.counters["ratio"] = times["work"] / times["baseline"];
    if (ratio > goal) state.SetLabel("missed the goal");
  }
}

}  // namespace warpmsm::bench

int main(int argc, char** argv) try {
  using namespace warpmsm::bench;
  benchmark::Initialize(&argc, argv);
  for (; argc > 1; --argc) {
    constexpr std::string_view kMethod = "--method=";
    const std::string_view flag = argv[argc - 1];
    if (flag == "--once") {
      run_once = true;
    } else if (flag.starts_with(kMethod)) {
      method = flag.substr(kMethod.size());
    } else if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
      return 2;
    }
  }

  if (has_gpu()) register_gpu();
  register_host_operations();
  register_msm();
  register_cpu_tables();
  register_indexed();
  register_finish();
  register_mul();
  register_ntt();
  register_chain_table();
  const bool any_ran = benchmark::RunSpecifiedBenchmarks() > 0;
  benchmark::Shutdown();
  return any_ran && !any_failed ? 0 : 1;
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
