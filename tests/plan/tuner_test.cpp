// What `tune` chooses on made-up cards, and what the planner then does.
#include "plan/gpu/tuner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "math/groups/all_groups.hpp"

namespace warpmsm::plan {
namespace {

constexpr math::GroupInfo kBls381{
    "bls12_381_g1", 1, 48, 3, 32, 255, math::bls12_381_g1::Scalar::kModulus.words, false, 128};
constexpr math::GroupInfo kBls377{
    "bls12_377_g1", 1, 48, 7, 32, 253, math::bls12_377_g1::Scalar::kModulus.words, true, 128};
constexpr math::GroupInfo kBls381G2{"bls12_381_g2", 2, 48, 3, 32, 255, kBls381.order, false, 128};
constexpr GpuTraits kCard{132, 3, std::uint64_t{40} << 30};
constexpr std::uint64_t kLargestTuned = 1 << 24;

/// A card that takes half a millisecond and 5 ns a term, times what `factor` says of the trial.
struct MadeUpCard final : Stopwatch {
  double on_gpu(const Trial& trial) override {
    trials.push_back(trial);
    return spend(factor(trial) * (5e-4 + 5e-9 * static_cast<double>(trial.terms)));
  }

  /// As the planner predicts them, but for `sort_factor` and `reduce_factor`.
  GpuPlan::Stages stages_on_gpu(const Trial& trial) override {
    const GpuPlan::Stages predicted = plan_gpu(kBls381, {trial.terms}, kCard, {}).stage_costs;
    return {sort_factor * predicted.sort, predicted.accumulate, reduce_factor * predicted.reduce};
  }

  double on_cpu(std::uint64_t terms) override {
    most_terms_on_cpu = terms;
    return spend(cpu_per_term * static_cast<double>(terms));
  }

  double elapsed() const override { return clock; }

  double spend(double seconds) {
    clock += 4 * seconds;
    return seconds;
  }

  Tuning tune(const math::GroupInfo& group = kBls381, std::uint64_t max_terms = kLargestTuned) {
    return choose_tuning(group, traits, max_terms, 60, *this);
  }

  std::function<double(const Trial&)> factor = [](const Trial&) { return 1; };
  GpuTraits traits = kCard;
  double cpu_per_term = 1e-4;
  double sort_factor = 1;
  double reduce_factor = 1;
  double clock = 0;
  std::uint64_t most_terms_on_cpu = 0;
  std::vector<Trial> trials;
};

bool adds_pairs(const Tuning& tuning, const Job& job, std::uint64_t budget = kCard.budget) {
  return plan_gpu(kBls381, job, {132, 3, budget, tuning}, {}).method == GpuMethod::kAffine;
}

TEST(Tuner, ACardLikeTheModelKeepsEveryDefault) {
  MadeUpCard card;
  card.factor = [](const Trial& trial) { return trial.method == GpuMethod::kAffine ? 0.98 : 1; };
  EXPECT_EQ(to_text(card.tune()), to_text({.measured_terms = kLargestTuned}));
  EXPECT_LT(card.most_terms_on_cpu, 100);
  EXPECT_FALSE(adds_pairs({}, {kLargestTuned}));
}

TEST(Tuner, AffineIsTakenOnlyWhereItWasMeasuredToWin) {
  MadeUpCard card;
  card.factor = [](const Trial& trial) {
    return trial.method == GpuMethod::kInteger ? 1 : trial.terms >= 1 << 18 ? 0.8 : 1.2;
  };
  const Tuning partly = card.tune(kBls381, 3 << 19);
  EXPECT_EQ(to_text(partly).at("affine_sizes"), "2^18,2^19,2^20");
  EXPECT_FALSE(adds_pairs(partly, {1 << 17}));
  EXPECT_TRUE(adds_pairs(partly, {250'000}));
  EXPECT_FALSE(adds_pairs(partly, {1 << 22}));

  const Tuning fully = card.tune();
  EXPECT_TRUE(adds_pairs(fully, {1 << 28}));
  EXPECT_TRUE(adds_pairs(fully, {.terms = 1 << 22, .rows = 4}));
  EXPECT_FALSE(adds_pairs(fully, {.terms = 1 << 22, .rows = 1024}));
  EXPECT_FALSE(
      adds_pairs(fully, {.terms = 1 << 22, .table = Recoding::signed_digits(kBls381, 20, 4)}));
  EXPECT_FALSE(adds_pairs(fully, {.terms = 1 << 22, .scalar_bits = 9}));
  EXPECT_FALSE(adds_pairs(fully, {.terms = 1 << 22, .streams_points = true}));
  EXPECT_FALSE(adds_pairs(fully, {1 << 22}, 20 << 20));
}

TEST(Tuner, TheTensorMethodGoesByItsTimesAndElsewhereByTheRace) {
  MadeUpCard card;
  card.traits.tensor_blocks = 3;
  card.factor = [](const Trial& trial) {
    if (trial.method == GpuMethod::kAffine) return trial.terms == 1 << 16 ? 0.5 : 0.8;
    return trial.method == GpuMethod::kTensor && trial.terms >= 1 << 14 ? 0.7 : 1;
  };
  GpuTraits gpu = card.traits;
  gpu.tuning = card.tune(kBls381G2, 1 << 16);
  EXPECT_EQ(to_text(gpu.tuning).at("tensor_sizes"), "2^14,2^15,2^16");
  gpu.tuning = card.tune(kBls381, 1 << 17);
  EXPECT_EQ(to_text(gpu.tuning).at("tensor_sizes"), "2^14,2^15,2^17");
  EXPECT_EQ(from_text(to_text(gpu.tuning)), gpu.tuning);

  const Recoding table = Recoding::signed_digits(kBls381, 12, 4);
  const auto method = [&](const Job& job) { return plan_gpu(kBls381, job, gpu, {}).method; };
  for (const GpuMethod winner : {GpuMethod::kInteger, GpuMethod::kTensor}) {
    gpu.methods.race_winner = winner;
    EXPECT_EQ(method({1 << 15}), GpuMethod::kTensor);
    EXPECT_EQ(method({.terms = 1 << 15, .rows = 8, .table = table}), GpuMethod::kTensor);
    EXPECT_EQ(method({1 << 16}), GpuMethod::kAffine);
    EXPECT_EQ(method({.terms = 1 << 16, .table = table}), winner);
    EXPECT_EQ(method({1 << 20}), winner);
  }
  gpu.tensor_blocks = 0;
  EXPECT_EQ(method({1 << 15}), GpuMethod::kInteger);
}

TEST(Tuner, AGroupIsNotTimedOnWhatItLacks) {
  MadeUpCard card;
  EXPECT_EQ(std::ranges::count(card.tune(kBls381G2).method_by_log, GpuMethod::kAffine), 0);
  for (const Trial& trial : card.trials) {
    EXPECT_TRUE(trial.method == GpuMethod::kInteger && trial.form == math::Form::kWeierstrass);
  }
}

TEST(Tuner, TheEdwardsFormCompetesWithBothMethods) {
  const auto tuned = [](double edwards, double affine, std::uint64_t max_terms = kLargestTuned) {
    MadeUpCard card;
    card.factor = [=](const Trial& trial) {
      return trial.form == math::Form::kEdwards   ? edwards
             : trial.method == GpuMethod::kAffine ? affine
                                                  : 1;
    };
    return card.tune(kBls377, max_terms);
  };
  const auto form = [](const Tuning& tuning, bool has_table, const Overrides& overrides = {}) {
    return plan_gpu_form(kBls377, 1 << 20, has_table, tuning, overrides);
  };
  EXPECT_EQ(form(tuned(0.7, 0.8), false), math::Form::kEdwards);
  EXPECT_EQ(form(tuned(0.8, 0.7), false), math::Form::kWeierstrass);
  EXPECT_EQ(form(tuned(0.8, 0.7), true), math::Form::kEdwards);
  EXPECT_EQ(form(tuned(0.8, 0.7), false, {.gpu_method = GpuMethod::kInteger}),
            math::Form::kEdwards);
  EXPECT_EQ(form(tuned(1.2, 1), true), math::Form::kWeierstrass);
  EXPECT_EQ(form(tuned(1.2, 1, 2048), true), math::Form::kEdwards);
  EXPECT_EQ(form({}, true, {.gpu_method = GpuMethod::kAffine}), math::Form::kWeierstrass);
}

TEST(Tuner, TheGpuIsPreferredFromTheLastSizeThatTheCpuWins) {
  MadeUpCard card;
  card.cpu_per_term = 1e-6;  // Level with the card at about 500 terms.
  EXPECT_EQ(card.tune().min_terms_for_gpu, 512);
  card.cpu_per_term = 1e-9;
  EXPECT_EQ(card.tune(kBls381, 2048).min_terms_for_gpu, 4096);
}

TEST(Tuner, MeasuredCostsAreKeptOnlyIfTheirPlansAreFaster) {
  for (const double outcome : {0.9, 1.1}) {
    MadeUpCard card;
    card.sort_factor = 2;
    card.reduce_factor = 3;
    card.factor = [=](const Trial& trial) { return trial.tuning.reduce_cost > 1 ? outcome : 1; };
    const Tuning tuning = card.tune();
    EXPECT_NEAR(tuning.sort_pass_cost, outcome < 1 ? 0.04 : 0.02, 1e-9);
    EXPECT_NEAR(tuning.reduce_cost, outcome < 1 ? 3 : 1, 1e-9);
  }
  const auto window = [](const Tuning& tuning) {
    return plan_gpu(kBls381, {1 << 20}, {132, 3, kCard.budget, tuning}, {}).recoding.window;
  };
  EXPECT_LT(window({.reduce_cost = 8}), window({}));
}

TEST(Tuner, AbsurdStageTimesStillGiveATuningThatLoads) {
  for (const double factor : {0.0, 1e9}) {
    MadeUpCard card;
    card.sort_factor = card.reduce_factor = factor;
    const Tuning tuning = card.tune();
    EXPECT_EQ(from_text(to_text(tuning)), tuning);
  }
}

TEST(Tuner, TheFastestChunkSizeIsTaken) {
  for (const std::uint64_t best : {1 << 16, 1 << 17, 1 << 18}) {
    MadeUpCard card;
    card.factor = [=](const Trial& trial) { return trial.tuning.min_chunk == best ? 1 : 1.1; };
    EXPECT_EQ(card.tune().min_chunk, best);
  }
}

TEST(Tuner, ASlowCardStopsWithinTheBudget) {
  for (const double slowness : {30, 100, 1000}) {
    MadeUpCard card;
    card.factor = [=](const Trial&) { return slowness; };
    card.cpu_per_term *= slowness / 30;
    card.reduce_factor = 3;
    const Tuning tuning = card.tune();
    EXPECT_LT(tuning.measured_terms, kLargestTuned);
    EXPECT_GT(card.clock, 15);
    EXPECT_LE(card.clock, 60);
  }
}

TEST(Tuner, NoTuningThatLoadsMakesAJobNeedMoreMemory) {
  Tuning tuning;
  tuning.method_by_log.fill(GpuMethod::kAffine);
  for (const double factor : {1 / kMaxCostFactor, kMaxCostFactor}) {
    tuning.reduce_cost = factor;
    tuning.sort_pass_cost = Tuning{}.sort_pass_cost / factor;
    tuning.min_chunk = factor < 1 ? 1 << 14 : 1 << 24;
    for (const std::uint64_t terms : {1ULL, 1000ULL, 1ULL << 20, 1ULL << 40}) {
      const std::uint64_t least =
          plan_gpu(kBls381, {terms}, kCard.with_budget(1), {}).scratch_bytes;
      EXPECT_LE(plan_gpu(kBls381, {terms}, {132, 3, least, tuning}, {}).scratch_bytes, least);
    }
  }
}

}  // namespace
}  // namespace warpmsm::plan
