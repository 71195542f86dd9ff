// The CPU's transforms on BN254 beside gnark-crypto's, with whose results they must agree. Each
// works in place on the same values in Montgomery form, from natural to bit-reversed order.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "../bases.hpp"
#include "../take_turns.hpp"
#include "math/groups/bn254.hpp"
#include "peers.hpp"
#include "util/cores.hpp"

extern "C" void gnark_fft(void* values, std::size_t count, std::size_t threads);
extern "C" void gnark_to_lagrange(const void* points, std::size_t count, void* basis);

namespace warpmsm::bench {
namespace {

constexpr const char* kGroup = "bn254_g1";

void report(benchmark::State& state, std::map<std::string, double> times, double goal, bool agree) {
  state.SetIterationTime(times["warpmsm"] / 1e3);
  state.counters["gnark_ms"] = times["gnark"];
  const double speedup = state.counters["speedup"] = times["gnark"] / times["warpmsm"];
  state.SetLabel(std::string(has_lanes() ? "with IFMA" : "without IFMA") +
                 (speedup < goal ? ", missed the goal" : ""));
  any_failed = any_failed || speedup < goal || !agree;
  if (!agree) state.SkipWithError("the results differ");
}

void compare_scalars(benchmark::State& state) {
  const std::size_t count = std::size_t{1} << state.range(0);
  const auto threads = static_cast<int>(state.range(1));
  const testing::Oracle& oracle = testing::Oracle::of(kGroup);
  ByteVector ours = oracle.raw(testing::random_scalars(oracle, count));
  ByteVector theirs = ours;
  const Domain domain(kGroup, count, {.device = "cpu", .threads = threads});
  for ([[maybe_unused]] const auto iteration : state) {
    // Both run equally often, each time on their last results.
    const auto times = take_turns(
        {{"warpmsm",
          [&] {
            return domain.ntt_in_place({ours.data(), count}, {.output_order = "bit_reversed"}),
                   true;
          }},
         {"gnark", [&] { return gnark_fft(theirs.data(), count, threads), true; }}});
    report(state, times, has_lanes() && threads == 1 ? 2.5 : 1, ours == theirs);
  }
}

/// On one thread. gnark-crypto tests no point, and BN254 G1 has no subgroup test.
void compare_points(benchmark::State& state) {
  constexpr std::size_t kCount = 4096;
  const ByteVector points = to_montgomery<math::bn254_g1::Base>(
      multiples_of_generator(kGroup, testing::distinct_logs(kCount)));
  const Domain domain(kGroup, kCount, {.device = "cpu", .threads = 1});
  ByteVector ours;
  ByteVector theirs(points.size());
  for ([[maybe_unused]] const auto iteration : state) {
    const auto times = take_turns(
        {{"warpmsm",
          [&] {
            return ours = domain.intt_points({kGroup, points, "montgomery"}).to_bytes("montgomery"),
                   true;
          }},
         {"gnark", [&] { return gnark_to_lagrange(points.data(), kCount, theirs.data()), true; }}});
    report(state, times, has_lanes() ? 4 : 1, ours == theirs);
  }
}

}  // namespace

void register_transforms() {
  if (std::ranges::count(groups(), kGroup) == 0) return;
  auto* const scalars = benchmark::RegisterBenchmark("ntt/bn254_g1", compare_scalars)
                            ->ArgNames({"log2n", "threads"})
                            ->ArgsProduct({{12, 16, 20}, {1, util::available_cores()}});
  for (auto* entry :
       {scalars, benchmark::RegisterBenchmark("ntt_points/bn254_g1", compare_points)}) {
    entry->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
  }
}

}  // namespace warpmsm::bench
