// A card on which one kernel is wrong. python/tests/test_miscompute.py has a faulty multiplier.
#include <algorithm>
#include <array>

#include "cuda/kernels.hpp"
#include "cuda/runtime/device.hpp"
#include "support/msm_fixture.hpp"
#include "support/subset_cases.hpp"
#include "warpmsm/warpmsm.h"

namespace warpmsm::testing {
namespace {

using math::Form;
using plan::GpuMethod;

enum class Fault : std::uint8_t {
  kNone,
  /// These leave every point on the curve, so only a known answer shows them.
  kLosesMerges,
  kLosesPairedSlices,
  kLosesTensorSlices,
  kLosesTallies,
  kLosesMergesInEdwardsForm,
  kLosesFolds,
  kMultipliesTheFirstPoint,
  kRepeatsTheFirstScalar,
  /// These do not.
  kSpoilsSums,
  kSpoilsSubsets,
  kSpoilsTables,
  kSpoilsProducts,
  /// This one blames the input.
  kMisreadsPoints,
};

Fault fault_in_force = Fault::kNone;
int accumulations_by_pairs = 0;
int accumulations_by_tensor = 0;
int race_laps = 0;
std::uint32_t entries_in_a_lap = 0;
int folds = 0;
int reductions = 0;

constexpr std::size_t kLargeStack = 5008;

/// By form.
std::array<cuda::Kernels, 2> real_kernels;
std::array<cuda::Kernels, 2> faulty_kernels;

void spoil(Fault fault, std::byte* points, cuda::Stream stream) {
  if (fault == fault_in_force) cuda::fill(points, 0x5a, 8, stream);
}

void lose_slices(Fault fault, const cuda::AccumulateStage& stage, cuda::Stream stream) {
  if (fault != fault_in_force) return;
  cuda::fill(const_cast<std::uint32_t*>(stage.nonzero_digits), 0, sizeof(std::uint32_t), stream);
}

/// The real kernels, but for `fault_in_force`.
template <Form kForm>
cuda::Kernels with_faults() {
  static const cuda::Kernels& real = real_kernels[static_cast<int>(kForm)];
  cuda::Kernels faulty = real;
  faulty.points.decode = [](const cuda::ImportStage& stage, cuda::Stream stream) {
    cuda::ImportStage changed = stage;
    changed.format.montgomery ^= fault_in_force == Fault::kMisreadsPoints;
    real.points.decode(changed, stream);
  };
  faulty.table.store = [](const cuda::TableStage& stage, cuda::Stream stream) {
    real.table.store(stage, stream);
    spoil(Fault::kSpoilsTables, stage.stored, stream);
  };
  faulty.digits.list_terms = [](const cuda::DigitsStage& stage, cuda::Stream stream) {
    if (fault_in_force != Fault::kLosesTallies) real.digits.list_terms(stage, stream);
  };
  faulty.buckets.add_pairs = [](const cuda::AccumulateStage& stage, cuda::Stream stream) {
    ++accumulations_by_pairs;
    lose_slices(Fault::kLosesPairedSlices, stage, stream);
    real.buckets.add_pairs(stage, stream);
  };
  faulty.tensor.accumulate = [](const cuda::AccumulateStage& stage, cuda::Stream stream) {
    ++accumulations_by_tensor;
    lose_slices(Fault::kLosesTensorSlices, stage, stream);
    real.tensor.accumulate(stage, stream);
  };
  faulty.tensor.accumulate_on_one_sm = [](const cuda::AccumulateStage& stage, cuda::Stream stream) {
    ++race_laps;
    entries_in_a_lap =
        cuda::read_back(stage.nonzero_digits, stream) / stage.output.partial_sums.count;
    real.tensor.accumulate_on_one_sm(stage, stream);
  };
  faulty.buckets.merge = [](const cuda::MergeStage& stage, cuda::Stream stream) {
    if (fault_in_force == Fault::kLosesMerges) return;
    if (fault_in_force == Fault::kLosesMergesInEdwardsForm && kForm == Form::kEdwards) return;
    real.buckets.merge(stage, stream);
  };
  faulty.buckets.join_segments = [](const cuda::ReduceStage& stage, cuda::Stream stream) {
    ++reductions;
    real.buckets.join_segments(stage, stream);
    spoil(Fault::kSpoilsSums, stage.sums, stream);
  };
  faulty.buckets.fold = [](const cuda::FoldStage& stage, cuda::Stream stream) {
    ++folds;
    if (fault_in_force != Fault::kLosesFolds || stage.bit == 0) real.buckets.fold(stage, stream);
    spoil(Fault::kSpoilsSubsets, stage.sums, stream);
  };
  faulty.buckets.bucket_set_stack = [] { return kLargeStack; };
  faulty.mul.run_chains = [](const cuda::ChainStage& stage, cuda::Stream stream) {
    cuda::ChainStage changed = stage;
    changed.has_one_point |= fault_in_force == Fault::kMultipliesTheFirstPoint;
    real.mul.run_chains(changed, stream);
  };
  faulty.mul.add_windows = [](const cuda::WindowStage& stage, cuda::Stream stream) {
    cuda::WindowStage changed = stage;
    if (fault_in_force == Fault::kRepeatsTheFirstScalar) changed.scalars.stride = 0;
    real.mul.add_windows(changed, stream);
  };
  faulty.mul.export_products = [](const cuda::ExportStage& stage, cuda::Stream stream) {
    real.mul.export_products(stage, stream);
    spoil(Fault::kSpoilsProducts, stage.products, stream);
  };
  return faulty;
}

class FaultyCard : public MsmFixture {
 protected:
  FaultyCard() {
    real_kernels = {entry().kernels(Form::kWeierstrass), entry().kernels(Form::kEdwards)};
    faulty_kernels = {with_faults<Form::kWeierstrass>(), with_faults<Form::kEdwards>()};
    std::erase_if(cuda::Device::get({})->self_tests_passed, [](const auto& test) {
      return test.first.first == &faulty_kernels.front() ||
             test.first.first == &faulty_kernels.back();
    });
    fault_in_force = Fault::kNone;
    accumulations_by_pairs = accumulations_by_tensor = race_laps = folds = reductions = 0;
    set_race({{1, 2}});
  }

  ~FaultyCard() override { cuda::Device::get({})->multiprocessors = multiprocessors_; }

  /// Makes up the race's outcome, or with none lets it run.
  static void set_race(std::optional<cuda::RaceTimes> times) {
    for (const cuda::Kernels& kernels : faulty_kernels) {
      cuda::Device::get({})->races.erase(&kernels);
      if (times) cuda::Device::get({})->races.emplace(&kernels, *times);
    }
  }

  static bool has_tensor() { return real_kernels.front().tensor.resident_blocks() > 0; }

  /// Whether a sum on those bases, which must be right, takes the tensor method.
  bool takes_tensor(const core::Table& table, std::optional<GpuMethod> method = {}) const {
    const int before = accumulations_by_tensor;
    const core::Row row{view(terms_.scalars)};
    EXPECT_EQ(table.msm({&row, 1}, {.overrides = {.gpu_method = method}}).front(), expected_);
    return accumulations_by_tensor > before;
  }

  std::unique_ptr<core::Backend> card(const plan::Tuning& tuning = {}) const {
    return api::open_gpu(faulty_group_, cuda::start({}), tuning);
  }

  /// Whether the bases take three coordinates each.
  static bool is_in_edwards_form(const core::Table& table) {
    return table.gpu_bytes() == kTerms * entry().info().stored_bytes(Form::kEdwards);
  }

  core::Table bases(const plan::Overrides& overrides = {}, const plan::Tuning& tuning = {},
                    int points = 1) const {
    return {entry().info(),     *card(tuning),           view(points_), codec::Validation::kOnCurve,
            {.points = points}, {.overrides = overrides}};
  }

  math::RawPoint one_shot(codec::Validation validation = codec::Validation::kOnCurve) const {
    return card()->msm({view(points_), validation}, {view(terms_.scalars)}, {});
  }

  /// The same bases on a card of one SM, where a small job gives each scheduler several warps.
  core::Table bases_on_one_sm(int points = 1) {
    cuda::Device::get({})->multiprocessors = 1;
    return bases({}, {.work_per_warp = 1}, points);
  }

  /// A list that is long enough for the GPU to take part in its subgroup test.
  void import_long_list(const std::vector<std::uint8_t>& last = {}) const {
    std::vector<std::uint8_t> points = oracle().points(distinct_logs(200));
    points.insert(points.end(), last.begin(), last.end());
    card()->import({view(points), codec::Validation::kSubgroup}, settings_for({}));
  }

  void multiply(std::size_t points, int window = 0) const {
    std::vector<std::uint8_t> products(points_.size());
    card()->mul({{view(points_).slice(0, points)}, view(terms_.scalars), kTerms, products.data()},
                {.overrides = {.window = window}});
  }

  static bool has_affine() {
    return plan::has_pair_sums(entry().info(), entry().info().native_form);
  }

  /// C must have been told too.
  static bool was_warned(const std::string& subject) {
    const std::vector<std::string> all = warnings();
    const auto found = std::ranges::find_if(all, [&](const std::string& message) {
      return message.find("self-test of " + subject + " on " + group()) != std::string::npos;
    });
    return found != all.end() && *found == warpmsm_warning(found - all.begin());
  }

  static constexpr std::size_t kTerms = 40;
  api::GroupEntry faulty_group_{
      entry().name, entry().group, entry().open_cpu, entry().open_reference,
      [](Form form) -> const cuda::Kernels& { return faulty_kernels.at(static_cast<int>(form)); }};
  std::uint32_t multiprocessors_ = cuda::Device::get({})->multiprocessors;
  Terms terms_ = random_terms(kTerms);
  std::vector<std::uint8_t> points_ = oracle().points(terms_.logs);
  math::RawPoint expected_ = oracle().sum(terms_.logs, terms_.scalars);
};
WARPMSM_ON_TYPICAL_GROUPS(FaultyCard);

TEST_P(FaultyCard, IsTestedOnFirstUseAlone) {
  EXPECT_EQ(one_shot(), expected_);
  EXPECT_EQ(reductions, 3);  // The self-test has one for each sort.
  EXPECT_EQ(one_shot(), expected_);
  EXPECT_EQ(reductions, 4);
  EXPECT_EQ(accumulations_by_pairs, 0);
}

TEST_P(FaultyCard, ThatFailsThePlainMethodIsRefusedForGood) {
  fault_in_force = Fault::kLosesMerges;
  EXPECT_TRUE(throws<DeviceError>("self-test of the integer method", [&] { one_shot(); }));
  fault_in_force = Fault::kNone;
  EXPECT_TRUE(throws<DeviceError>("self-test of the integer method", [&] { bases(); }));
  EXPECT_TRUE(throws<DeviceError>("self-test of the integer method", [&] { multiply(kTerms); }));
}

TEST_P(FaultyCard, TakesTheAffineMethodWhereItIsAskedOrTuned) {
  const plan::Overrides asked{.gpu_method = GpuMethod::kAffine};
  if (!has_affine()) {
    EXPECT_TRUE(throws("has no method 'affine'", [&] { bases(asked); }));
    return;
  }
  plan::Tuning tuning;
  tuning.method_by_log[5] = GpuMethod::kAffine;
  const core::Table tuned = bases({}, tuning);
  EXPECT_EQ(accumulations_by_pairs, 1);  // The self-test's.
  EXPECT_FALSE(takes_tensor(tuned));
  EXPECT_EQ(sum(bases(asked, {}, 4), terms_.scalars, asked), expected_);
  EXPECT_EQ(accumulations_by_pairs, 3);
  const core::Row few{view(std::span(terms_.scalars).first(10))};
  tuned.msm({&few, 1}, {});
  EXPECT_EQ(sum(tuned, terms_.scalars, {.gpu_method = GpuMethod::kInteger}), expected_);
  EXPECT_EQ(accumulations_by_pairs, 3);
}

TEST_P(FaultyCard, ThatFailsAFasterMethodWarnsAndTakesThePlainOne) {
  if (has_affine()) {
    fault_in_force = Fault::kLosesPairedSlices;
    const plan::Overrides asked{.gpu_method = GpuMethod::kAffine};
    EXPECT_EQ(sum(bases(asked), terms_.scalars, asked), expected_);
    EXPECT_EQ(card()->msm({view(points_)}, {view(terms_.scalars)}, {.overrides = asked}),
              expected_);
  }
  EXPECT_EQ(was_warned("the affine method"), has_affine());

  fault_in_force = Fault::kLosesMergesInEdwardsForm;
  if (!entry().info().has_edwards_image) return;
  const core::Table table = bases();
  EXPECT_FALSE(is_in_edwards_form(table));
  EXPECT_EQ(sum(table, terms_.scalars), expected_);
  EXPECT_TRUE(was_warned("the Edwards form"));
}

TEST_P(FaultyCard, HasItsCountingSortTestedToo) {
  fault_in_force = Fault::kLosesTallies;
  EXPECT_TRUE(throws<DeviceError>("self-test of the integer method", [&] { one_shot(); }));
}

TEST_P(FaultyCard, RacesOnceAndOnlyForAuto) {
  if (!has_tensor()) GTEST_SKIP() << "this card has no tensor method";
  set_race(std::nullopt);
  bases({.gpu_method = GpuMethod::kInteger});
  bases({.gpu_method = GpuMethod::kTensor});
  EXPECT_EQ(race_laps, 0);
  EXPECT_EQ(sum(bases(), terms_.scalars), expected_);
  bases();
  EXPECT_EQ(race_laps, 3);
  // An addition on 32-byte elements takes an SM an estimated 7 microseconds.
  const double size = entry().info().element_bytes / 32.0;
  EXPECT_GE((entries_in_a_lap - 1) * 7 * size * size, 250);
}

TEST_P(FaultyCard, TakesTheTensorMethodByRaceUnlessATuningSaysOtherwise) {
  if (!has_tensor()) GTEST_SKIP() << "this card has no tensor method";
  plan::Tuning tuning{.measured_terms = 32, .timed_tensor = true, .work_per_warp = 1};
  set_race({{1, 0.99}});
  EXPECT_FALSE(takes_tensor(bases_on_one_sm()));
  EXPECT_TRUE(takes_tensor(bases({.gpu_method = GpuMethod::kTensor}), GpuMethod::kTensor));
  set_race({{1, 0.8}});
  EXPECT_TRUE(takes_tensor(bases_on_one_sm()));
  EXPECT_TRUE(takes_tensor(bases_on_one_sm(3)));
  EXPECT_FALSE(takes_tensor(bases_on_one_sm(), GpuMethod::kInteger));
  EXPECT_FALSE(takes_tensor(bases({}, tuning)));
  set_race({{1, 2}});
  tuning.method_by_log[5] = GpuMethod::kTensor;
  EXPECT_TRUE(takes_tensor(bases({}, tuning)));
}

TEST_P(FaultyCard, LeavesTheTensorMethodOutWhereASchedulerHasOneWarp) {
  if (!has_tensor()) GTEST_SKIP() << "this card has no tensor method";
  set_race({{1, 0.5}});
  EXPECT_FALSE(takes_tensor(bases()));
  EXPECT_FALSE(takes_tensor(bases({}, {}, 3)));
}

TEST_P(FaultyCard, ThatFailsTheTensorMethodWarnsAndTakesTheIntegerOne) {
  if (!has_tensor()) GTEST_SKIP() << "this card has no tensor method";
  fault_in_force = Fault::kLosesTensorSlices;
  set_race({{1, 0.5}});
  const core::Table table = bases_on_one_sm();
  EXPECT_FALSE(takes_tensor(table));
  EXPECT_FALSE(takes_tensor(bases({.gpu_method = GpuMethod::kTensor}), GpuMethod::kTensor));
  // The warning names the form only where it is not the curve's own.
  const bool is_image = entry().info().has_edwards_image && is_in_edwards_form(table);
  EXPECT_TRUE(was_warned(is_image ? "the tensor method in the Edwards form" : "the tensor method"));
}

TEST_P(FaultyCard, WithoutTensorCoresKeepsToTheIntegerMethod) {
  for (cuda::Kernels& kernels : faulty_kernels) kernels.tensor.resident_blocks = [] { return 0U; };
  set_race(std::nullopt);
  plan::Tuning tuning{.measured_terms = 32, .timed_tensor = true};
  tuning.method_by_log[5] = GpuMethod::kTensor;
  EXPECT_FALSE(takes_tensor(bases({}, tuning)));
  EXPECT_EQ(race_laps, 0);
  EXPECT_TRUE(throws("has no method 'tensor'", [&] { bases({.gpu_method = GpuMethod::kTensor}); }));
}

TEST_P(FaultyCard, ThatLosesPointsFromTheSubsetsLeavesTheSubgroupTestToTheCpu) {
  fault_in_force = Fault::kLosesFolds;
  import_long_list();
  EXPECT_EQ(was_warned("the subgroup test"), entry().info().has_cofactor);
  folds = 0;
  import_long_list();
  EXPECT_EQ(folds, 0);
  if (const auto outsider = point_of_small_order(entry().info());
      outsider != entry().info().identity()) {
    EXPECT_TRUE(throws("index 200 is not in the prime-order", [&] { import_long_list(outsider); }));
  }
}

TEST_P(FaultyCard, DoesNotBlameGoodPointsForItsWrongSubsets) {
  import_long_list();
  EXPECT_EQ(folds > 0, entry().info().has_cofactor);
  if (folds == 0) return;
  fault_in_force = Fault::kSpoilsSubsets;
  EXPECT_TRUE(throws<DeviceError>("that the CPU does not find", [&] { import_long_list(); }));
}

TEST_P(FaultyCard, IsTestedOnProductsToo) {
  fault_in_force = Fault::kMultipliesTheFirstPoint;
  EXPECT_TRUE(throws<DeviceError>("self-test of mul by chains", [&] { multiply(kTerms); }));
  fault_in_force = Fault::kRepeatsTheFirstScalar;
  EXPECT_TRUE(throws<DeviceError>("self-test of mul by a table", [&] { multiply(1, 4); }));
}

TEST_P(FaultyCard, ThatGoesWrongLaterIsCaughtByTheCurve) {
  const core::Table table = bases();
  one_shot();
  multiply(kTerms);
  bases({}, {}, 2);

  fault_in_force = Fault::kSpoilsSums;
  const std::string wrong_sum = "a sum that is not on the curve. Every input point is";
  EXPECT_TRUE(throws<DeviceError>(wrong_sum, [&] { one_shot(); }));
  EXPECT_TRUE(throws<DeviceError>(wrong_sum, [&] { sum(table, terms_.scalars); }));
  EXPECT_TRUE(
      throws<DeviceError>(wrong_sum, [&] { table.submit({view(terms_.scalars)}, {}).get(); }));
  EXPECT_TRUE(
      throws<DeviceError>("validate=\"none\"", [&] { one_shot(codec::Validation::kNone); }));
  fault_in_force = Fault::kSpoilsTables;
  EXPECT_TRUE(throws<DeviceError>("a stored point that is not", [&] {
    bases({}, {}, 2).export_points([](auto) { FAIL() << "a bad table was handed over"; });
  }));
  fault_in_force = Fault::kSpoilsProducts;
  EXPECT_TRUE(throws<DeviceError>("a product that is not", [&] { multiply(kTerms); }));
  fault_in_force = Fault::kMisreadsPoints;
  EXPECT_TRUE(throws<DeviceError>("index 0 that the CPU does not find", [&] { one_shot(); }));
}

TEST_P(FaultyCard, HasItsLargestStackReservedBeforeMemoryIsPlanned) {
  const auto reserved = [] {
    std::size_t bytes = 0;
    cuda::check(cudaDeviceGetLimit(&bytes, cudaLimitStackSize), "ask for a limit");
    return bytes;
  };
  const std::size_t before = reserved();
  ASSERT_EQ(cudaDeviceSetLimit(cudaLimitStackSize, 0), cudaSuccess);
  const Form form = is_in_edwards_form(bases()) ? Form::kEdwards : Form::kWeierstrass;
  EXPECT_GE(reserved(), entry().kernels(form).buckets.stack());
  EXPECT_GE(reserved(), entry().kernels(form).integer.stack());
  EXPECT_LT(reserved(), kLargeStack);
  const core::Table table(entry().info(), *card(), view(points_), codec::Validation::kOnCurve,
                          {plan::TableRequest::Kind::kBucketSet}, {});
  EXPECT_GE(reserved(), kLargeStack);
  EXPECT_EQ(cudaDeviceSetLimit(cudaLimitStackSize, before), cudaSuccess);
}

}  // namespace
}  // namespace warpmsm::testing
