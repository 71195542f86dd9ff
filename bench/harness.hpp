// What all the benchmarks share.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <optional>
#include <string>

#include "plan/gpu/gpu_constants.hpp"

namespace warpmsm::bench {

/// Set by --once: each benchmark runs a single time, with no warm-up, as a profiler wants.
bool once();

/// Set by --method=NAME: the method of the benchmarks that force none. By default it is "auto".
std::optional<plan::GpuMethod> usual_method();
std::string usual_method_name();

/// Registers `body` as a benchmark on the wall clock. An exception fails it, and the program.
benchmark::internal::Benchmark* add(const std::string& name,
                                    const std::function<void(benchmark::State&)>& body);

/// Throws if a benchmark computed the wrong thing.
void require_right(bool is_right);

/// Runs `work` as the timed loop, which is also all that a CUDA profiler records. It first runs
/// once outside the loop, unless `warm_up` does that for it.
void measure(benchmark::State& state, const std::function<void()>& work,
             const std::function<void()>& warm_up = {});

/// Times the two in turns, and says in the label if `work` takes over `goal` times as long.
void measure_against(benchmark::State& state, const std::function<void()>& work,
                     const std::function<void()>& baseline, double goal);

bool has_gpu();

/// Gets a GPU's first-use tests over with, so that no profile counts them.
void run_self_tests(const std::string& group, const std::string& device);

void register_msm();
void register_cpu_tables();
void register_indexed();
void register_finish();
void register_mul();
void register_ntt();
void register_chain_table();
void register_host_operations();
void register_card();
void register_gpu_operations();

}  // namespace warpmsm::bench
