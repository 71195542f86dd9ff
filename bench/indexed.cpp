// Plain sums of bases that are picked by index, as for one-hot rows: indexed/<group>/<device>/...
// Those named against_gathered/ compare that with summing the same points where they lie in order.
#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "bases.hpp"
#include "harness.hpp"
#include "util/text.hpp"

namespace warpmsm::bench {
namespace {

constexpr std::size_t kRows = 256;
constexpr std::size_t kRowTerms = 1024;
constexpr std::size_t kBases = 1 << 18;

struct OneHotRows {
  explicit OneHotRows(const std::string& group) {
    const testing::Oracle& oracle = testing::Oracle::of(group);
    const std::vector<std::int64_t> logs = testing::distinct_logs(kBases);
    points = oracle.points(logs);
    std::mt19937 random;
    for (auto& row : indices) {
      std::vector<std::int64_t> picked;
      picked.reserve(kRowTerms);
      for (std::uint32_t& index : row) picked.push_back(logs[index = random() % kBases]);
      sums.push_back(oracle.sum(picked, std::vector(kRowTerms, testing::Scalar{1})));
    }
  }

  void check(const std::vector<Point>& results) const {
    require_right(
        std::ranges::equal(results, sums, {}, [](const Point& p) { return p.to_bytes(); }));
  }

  std::vector<std::uint8_t> points;
  std::vector<std::vector<std::uint32_t>> indices{kRows, std::vector<std::uint32_t>(kRowTerms)};
  std::vector<math::RawPoint> sums;
};

Options options_on(const std::string& device) {
  return {.device = device, .validate = "none", .method = usual_method_name()};
}

void time_indexed(benchmark::State& state, const std::string& group, const std::string& device) {
  const OneHotRows work(group);
  run_self_tests(group, device);
  const Bases bases(group, work.points, options_on(device));
  const std::vector<Indices> lists(work.indices.begin(), work.indices.end());
  measure(state, [&] { work.check(bases.msm_batch_indexed({}, lists)); });
}

/// On the CPU. Only the sums are timed, and not the gathering.
void compare_with_gathered(benchmark::State& state, const std::string& group) {
  constexpr double kGoal = 1.3;
  const OneHotRows work(group);
  const std::size_t each = point_bytes(group);
  std::vector<std::uint8_t> gathered;
  std::vector<std::size_t> offsets;
  for (const auto& row : work.indices) {
    offsets.push_back(gathered.size() / each);
    for (const std::uint32_t index : row) {
      const std::uint8_t* point = &work.points[index * each];
      gathered.insert(gathered.end(), point, point + each);
    }
  }
  const Bases bases(group, work.points, options_on("cpu"));
  const Bases in_order(group, gathered, options_on("cpu"));
  const std::vector<Indices> lists(work.indices.begin(), work.indices.end());
  const std::vector<std::uint8_t> ones(kRowTerms, 1);
  const std::vector<Bytes> rows(kRows, ones);
  measure_against(
      state, [&] { work.check(bases.msm_batch_indexed({}, lists)); },
      [&] { work.check(in_order.msm_batch(rows, offsets, "uint8")); }, kGoal);
}

}  // namespace

void register_indexed() {
  for (const std::string& group : groups()) {
    for (const std::string device : {"cuda", "cpu"}) {
      if (device == "cuda" && !has_gpu()) continue;
      const auto name = util::concat('/', group, '/', device, "/one_hot:", kRows, 'x', kRowTerms);
      add("indexed" + name, [=](auto& state) { time_indexed(state, group, device); });
    }
    add("against_gathered/" + group, [=](auto& state) {
      compare_with_gathered(state, group);
    })->Iterations(1);
  }
}

}  // namespace warpmsm::bench
