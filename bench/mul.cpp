// Lists of products: mul/<group>/<device>/<shape>/<size>, and with each recoding forced,
// chain/<group>/<device>/<recoding>. Both sides start in host memory, and the results end there.
#include <string>
#include <vector>

#include "api/input/arguments.hpp"
#include "api/registry.hpp"
#include "bases.hpp"
#include "chains/baselines.hpp"
#include "harness.hpp"
#include "plan/scalars/group_chains.hpp"
#include "util/text.hpp"

namespace warpmsm::bench {
namespace {

/// Throws unless the raw points add up to the sum of logs[i] * scalars[i] * G.
void check_total(const std::string& group, const std::vector<std::uint8_t>& products,
                 std::span<const std::int64_t> logs, std::span<const testing::Scalar> scalars) {
  const std::vector<std::uint8_t> ones(products.size() / point_bytes(group), 1);
  require_right(
      msm(group, products, ones, {.scalar_format = "uint8", .device = "cpu"}).to_bytes() ==
      testing::Oracle::of(group).sum(logs, scalars));
}

void time_mul(benchmark::State& state, const std::string& group, const std::string& device,
              std::size_t point_count, std::size_t scalar_count) {
  const testing::Oracle& oracle = testing::Oracle::of(group);
  auto logs = testing::distinct_logs(point_count);
  auto scalars = testing::random_scalars(oracle, scalar_count);
  const auto points = multiples_of_generator(group, logs);
  const auto encoded = oracle.raw(scalars);
  std::vector<std::uint8_t> products;
  run_self_tests(group, device);
  measure(state, [&] {
    products = mul(group, points, encoded, {.device = device, .validate = "on_curve"});
  });

  const std::size_t count = std::max(point_count, scalar_count);
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(count));
  logs.resize(count, std::int64_t{logs.front()});
  scalars.resize(count, testing::Scalar(scalars.front()));
  check_total(group, products, logs, scalars);
}

/// Pairs that are folded as an inner-product argument does, to low + u * high.
class Fold {
 public:
  static constexpr std::size_t kPairs = 8192;

  /// Without `adds` it gives the products alone.
  Fold(const std::string& group, const std::string& device, const testing::Scalar& u, bool adds)
      : group_(group),
        points_(testing::Oracle::of(group).points(logs_)),
        scalar_(testing::Oracle::of(group).raw({&u, 1})),
        factors_(kPairs, testing::Scalar{adds ? 1U : 0U}),
        options_{.device = device, .validate = "on_curve"} {
    factors_.resize(2 * kPairs, u);
    if (adds) options_.plus = half(0).bytes();
    run_self_tests(group, device);
  }

  void run() { folded_ = mul(group_, half(1), scalar_, options_); }
  void check() const { check_total(group_, folded_, logs_, factors_); }

 private:
  PointSet half(int index) const { return PointSet(group_, points_).slice(index * kPairs, kPairs); }

  std::string group_;
  std::vector<std::int64_t> logs_ = testing::distinct_logs(2 * kPairs);
  std::vector<std::uint8_t> points_, scalar_, folded_;
  std::vector<testing::Scalar> factors_;
  Options options_;
};

testing::Scalar challenge(const std::string& group) {
  return testing::random_scalars(testing::Oracle::of(group), 1).front();
}

void compare_fold_with_mul(benchmark::State& state, const std::string& group) {
  constexpr double kGoal = 1.1;
  Fold fold(group, "cpu", challenge(group), true);
  Fold products(group, "cpu", challenge(group), false);
  measure_against(state, [&] { fold.run(); }, [&] { products.run(); }, kGoal);
  fold.check();
  products.check();
}

/// Compressing the products of one point should take a small share of making them.
void compare_encoding_with_mul(benchmark::State& state, const std::string& group) {
  constexpr double kGoal = 0.25;
  constexpr const char* kFormat = "arkworks_compressed";
  const testing::Oracle& oracle = testing::Oracle::of(group);
  const auto scalars = oracle.raw(testing::random_scalars(oracle, 1 << 14));
  const auto multiply = [&] {
    return mul(group, Point::generator(group).to_bytes(), scalars, {.device = "cpu"});
  };
  const std::vector<std::uint8_t> products = multiply();
  std::vector<std::uint8_t> encoded;
  measure_against(
      state, [&] { encoded = PointSet(group, products).to_bytes(kFormat); }, multiply, kGoal);
  require_right(PointSet(group, encoded, kFormat).to_bytes() == products);
}

/// The chains of several scalars, on one CPU thread or a full GPU. Recoding is not timed.
void time_chains(benchmark::State& state, const std::string& group, const std::string& device,
                 const ChainRecoding& recoding) {
  const api::GroupEntry& entry = api::find_group(group);
  const testing::Oracle& oracle = testing::Oracle::of(group);
  const auto logs = testing::distinct_logs(device == "cuda" && !once() ? 1 << 18 : 32);
  const auto encoded = multiples_of_generator(group, logs);
  const core::Source points{api::view_points(entry.info(), encoded, "raw")};
  const auto scalars = testing::random_scalars(oracle, 16);
  std::vector<math::Chain> chains;
  for (const testing::Scalar& scalar : scalars) {
    chains.push_back(
        recoding.recode(math::convert<plan::ChainScalar>(scalar), plan::edwards_costs()));
    state.counters["products"] += plan::edwards_costs().of(chains.back()) / 16;
  }

  run_self_tests(group, device);
  const auto backend = api::open_backend(entry, device, logs.size());
  std::vector products(chains.size(), encoded);
  measure(state, [&] {
    for (std::size_t i = 0; i < chains.size(); ++i) {
      backend->mul({points, {.size = 1, .format = {}}, logs.size(), products[i].data(), chains[i]},
                   {});
    }
  });
  state.SetItemsProcessed(state.iterations() * std::ssize(chains) * std::ssize(logs));
  for (std::size_t i = 0; i < chains.size(); ++i) {
    check_total(group, products[i], logs, std::vector(logs.size(), scalars[i]));
  }
}

void register_on(const std::string& group, const std::string& device) {
  for (int log = 2; log <= 26; log += 2) {
    const auto add_shape = [&](const char* shape, std::size_t points, std::size_t scalars) {
      add(util::concat("mul/", group, '/', device, '/', shape, "/log2n:", log),
          [=](auto& state) { time_mul(state, group, device, points, scalars); });
    };
    const std::size_t many = std::size_t{1} << log;
    add_shape("many_by_one", many, 1);
    add_shape("one_by_many", 1, many);
    add_shape("pairwise", many, many);
  }
  const auto add_fold = [&](const char* shape, bool is_one, bool adds) {
    add(util::concat("mul/", group, '/', device, '/', shape, "/pairs:8192"), [=](auto& state) {
      Fold fold(group, device, is_one ? testing::Scalar{1} : challenge(group), adds);
      measure(state, [&] { fold.run(); });
      fold.check();
    });
  };
  add_fold("fold", false, true);
  add_fold("fold_without_adding", false, false);
  add_fold("fold_by_one", true, true);
  if (api::find_group(group).info().native_form != math::Form::kEdwards) return;
  for (const ChainRecoding& recoding : chain_recodings()) {
    add(util::concat("chain/", group, '/', device, '/', recoding.name),
        [=, &recoding](auto& state) { time_chains(state, group, device, recoding); });
  }
}

}  // namespace

void register_mul() {
  for (const std::string& group : groups()) {
    if (has_gpu()) register_on(group, "cuda");
    register_on(group, "cpu");
    add("fold_against_mul/" + group, [=](auto& state) {
      compare_fold_with_mul(state, group);
    })->Iterations(1);
    add("to_bytes_against_mul/" + group, [=](auto& state) {
      compare_encoding_with_mul(state, group);
    })->Iterations(1);
  }
}

}  // namespace warpmsm::bench
