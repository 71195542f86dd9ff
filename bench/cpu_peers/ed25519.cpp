// ed25519 beside curve25519-dalek, on one thread. Each has decoded its points beforehand, and
// compresses its sum.
#include <benchmark/benchmark.h>

#include <algorithm>

#include "../bases.hpp"
#include "../take_turns.hpp"
#include "peers.hpp"

extern "C" void dalek_prepare(const void* points, const void* scalars, std::size_t count);
extern "C" void dalek_msm(void* sum);

namespace warpmsm::bench {
namespace {

void compare_with_dalek(benchmark::State& state) {
  const std::size_t count = std::size_t{1} << state.range(0);
  const testing::Oracle& oracle = testing::Oracle::of("ed25519");
  const auto logs = testing::distinct_logs(count);
  const auto values = testing::random_scalars(oracle, count);
  const ByteVector points = multiples_of_generator("ed25519", logs);
  const ByteVector scalars = oracle.raw(values);
  const ByteVector expected =
      Point::from_bytes("ed25519", oracle.sum(logs, values)).to_bytes("rfc8032");
  const Bases bases("ed25519", points, {.device = "cpu", .threads = 1});
  dalek_prepare(PointSet("ed25519", points, "raw").to_bytes("rfc8032").data(), scalars.data(),
                count);

  ByteVector ours;
  ByteVector theirs(expected.size());
  for ([[maybe_unused]] const auto iteration : state) {
    auto times = take_turns(
        {{"warpmsm", [&] { return ours = bases.msm(scalars).to_bytes("rfc8032"), true; }},
         {"dalek", [&] { return dalek_msm(theirs.data()), true; }}});
    state.SetIterationTime(times["warpmsm"] / 1e3);
    state.counters["dalek_ms"] = times["dalek"];
    const double speedup = state.counters["speedup"] = times["dalek"] / times["warpmsm"];
    const double goal = count >= 1024 ? 2 : count >= 64 ? 1 : 0;
    if (!has_lanes() || speedup >= goal) continue;
    state.SetLabel("missed the goal");
    any_failed = true;
  }
  if (ours == expected && theirs == expected) return;
  any_failed = true;
  state.SkipWithError("a result is wrong");
}

}  // namespace

void register_ed25519() {
  if (std::ranges::count(groups(), "ed25519") == 0) return;
  benchmark::RegisterBenchmark("ed25519/uniform", compare_with_dalek)
      ->ArgName("log2n")
      ->ArgsProduct({{1, 4, 6, 8, 10, 14, 16}})
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace warpmsm::bench
