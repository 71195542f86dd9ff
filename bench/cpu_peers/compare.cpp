// The CPU back end beside gnark-crypto, blst, arkworks and mcl. They take turns on the same input,
// and each one's best time counts.
//
// Each is one call on affine points in Montgomery form, which no peer validates, so warpmsm's
// validation is turned off. Scalars are in that form too, as provers hold them, except for blst,
// which takes plain ones.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <string>
#include <type_traits>
#include <vector>

#include "../bases.hpp"
#include "../take_turns.hpp"
#include "build_config.hpp"
#include "math/groups/all_groups.hpp"
#include "peers.hpp"
#include "support/oracle.hpp"
#include "util/cores.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.hpp"

/// Writes an affine sum in Montgomery form. False for a group that the library lacks.
using PeerMsm = bool(const char* group, const void* points, const void* scalars, std::size_t count,
                     std::size_t threads, void* sum);
extern "C" PeerMsm gnark_msm, arkworks_msm, blst_msm, mcl_msm;

/// Copies the points into mcl's own type, for the calls of mcl_msm that follow. That is not timed.
extern "C" void mcl_prepare(const char* group, const void* points, std::size_t count);

/// Multiplies points of BLS12-381 G1 by one scalar, and leaves them in Jacobian coordinates.
extern "C" void blst_many_by_one(const void* points, const void* scalar, std::size_t count,
                                 void* products);
extern "C" void blst_make_affine(const void* points, std::size_t count, void* affine);

namespace warpmsm::bench {
namespace {

using testing::Distribution;

/// How many times as fast as that peer the lanes must be, on one thread and 2^16 or more uniform
/// scalars.
double goal_with_lanes(const std::string& group, const std::string& peer) {
  if (group == "bls12_377_g1") return 1;
  if (peer == "gnark") return group == "bn254_g2" ? 2.5 : 3.5;
  return peer == "mcl" ? 2.3 : 1;
}

template <class G>
void compare(benchmark::State& state, const std::string& group, Distribution distribution) {
  const std::size_t count = std::size_t{1} << state.range(0);
  const auto threads = static_cast<int>(state.range(1));
  const testing::Oracle& oracle = testing::Oracle::of(group);
  const auto logs = testing::distinct_logs(count);
  static ByteVector points;  // A shorter list is a prefix of a longer one.
  const std::size_t point_bytes = 2 * G::kDegree * sizeof G::Base::kModulus;
  if (points.size() < count * point_bytes) {
    points = to_montgomery<typename G::Base>(multiples_of_generator(group, logs));
  }
  const auto values = testing::random_scalars(oracle, count, distribution);
  const ByteVector plain = oracle.raw(values);
  const ByteVector scalars = to_montgomery<typename G::Scalar>(plain);
  const ByteVector expected = to_montgomery<typename G::Base>(oracle.sum(logs, values));

  const Options options{.point_format = "montgomery",
                        .scalar_format = "montgomery",
                        .device = "cpu",
                        .validate = "none",
                        .threads = threads};
  bool all_right = true;
  const auto peer = [&](PeerMsm* msm, const ByteVector& input) {
    return [&, msm, data = input.data()] {
      ByteVector sum(point_bytes);
      const bool ran = msm(group.c_str(), points.data(), data, count, threads, sum.data());
      all_right = all_right && (!ran || sum == expected);
      return ran;
    };
  };
  const auto ours = [&] {
    const Point sum = msm(group, Bytes(points.data(), count * point_bytes), scalars, options);
    all_right = all_right && sum.to_bytes("montgomery") == expected;
    return true;
  };

  const bool has_goals =
      has_lanes() && threads == 1 && count >= 1 << 16 && distribution == Distribution::kUniform;
  std::string label = has_lanes() ? "with IFMA" : "without IFMA";
  mcl_prepare(group.c_str(), points.data(), count);
  for ([[maybe_unused]] const auto iteration : state) {
    auto times = take_turns({{"warpmsm", ours},
                             {"mcl", peer(mcl_msm, scalars)},
                             {"gnark", peer(gnark_msm, scalars)},
                             {"arkworks", peer(arkworks_msm, scalars)},
                             {"blst", peer(blst_msm, plain)}});
    const double our_time = times.extract("warpmsm").mapped();
    state.SetIterationTime(our_time / 1e3);
    for (const auto& [name, time] : times) {
      state.counters[name + "_ms"] = time;
      if (time / our_time >= (has_goals ? goal_with_lanes(group, name) : 1)) continue;
      label += ", missed the goal against " + name;
      any_failed = true;
    }
    state.counters["speedup"] = std::ranges::min(times | std::views::values) / our_time;
  }
  state.SetLabel(label);
  any_failed = any_failed || !all_right;
  if (!all_right) state.SkipWithError("a result is wrong");
}

/// On one thread. warpmsm's time includes making the products affine, and blst's does not.
void compare_many_by_one(benchmark::State& state) {
  using G = math::bls12_381_g1;
  constexpr std::size_t kCount = 1024;
  const testing::Oracle& oracle = testing::Oracle::of("bls12_381_g1");
  const ByteVector points = to_montgomery<G::Base>(
      multiples_of_generator("bls12_381_g1", testing::distinct_logs(kCount)));
  const ByteVector scalar = oracle.raw(testing::random_scalars(oracle, 1));
  const Options options{
      .point_format = "montgomery", .device = "cpu", .validate = "none", .threads = 1};
  ByteVector ours;
  ByteVector jacobian(points.size() / 2 * 3);
  for ([[maybe_unused]] const auto iteration : state) {
    auto times = take_turns(
        {{"warpmsm",
          [&] { return !(ours = mul("bls12_381_g1", points, scalar, options)).empty(); }},
         {"blst", [&] {
            blst_many_by_one(points.data(), scalar.data(), kCount, jacobian.data());
            return true;
          }}});
    state.SetIterationTime(times["warpmsm"] / 1e3);
    for (const auto& [name, time] : times) state.counters[name + "_us_each"] = 1e3 * time / kCount;
    state.counters["speedup"] = times["blst"] / times["warpmsm"];
    any_failed = any_failed || times["blst"] < times["warpmsm"];
  }
  ByteVector theirs(points.size());
  blst_make_affine(jacobian.data(), kCount, theirs.data());
  if (theirs == to_montgomery<G::Base>(ours)) return;
  any_failed = true;
  state.SkipWithError("the results differ");
}

/// blst has no setting for its threads, and takes every core that it may. So the others do too.
template <class G>
void register_group() {
  const std::string group(kGroupName<G>);
  for (const auto& [label, distribution] :
       {std::pair{"uniform", Distribution::kUniform}, {"witness", Distribution::kWitness}}) {
    benchmark::RegisterBenchmark(util::concat(group, '/', label).c_str(), compare<G>, group,
                                 distribution)
        ->ArgNames({"log2n", "threads"})
        ->ArgsProduct({{8, 12, 16, 20}, {1, util::available_cores()}})
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
}

template <class G>
void register_if_peers_have() {
  if constexpr (std::is_same_v<G, math::bls12_381_g1> || std::is_same_v<G, math::bls12_377_g1> ||
                std::is_same_v<G, math::bn254_g1> || std::is_same_v<G, math::bn254_g2>) {
    register_group<G>();
  }
}

template <class... G>
void register_groups(GroupList<G...> /*built*/) {
  (register_if_peers_have<G>(), ...);
}

}  // namespace
}  // namespace warpmsm::bench

/// Fails if a result is wrong, a peer is faster, or a goal is missed.
int main(int argc, char** argv) {
  using namespace warpmsm;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  bench::register_groups(Groups{});
  bench::register_ed25519();
  bench::register_transforms();
  benchmark::RegisterBenchmark("bls12_381_g1/many_by_one", bench::compare_many_by_one)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
  return benchmark::RunSpecifiedBenchmarks() > 0 && !bench::any_failed ? 0 : 1;
}
