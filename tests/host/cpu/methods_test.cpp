// Each of the CPU's methods, forced, on the input that is hardest for it.
#include <algorithm>
#include <random>

#include "plan/cpu/cpu_planner.hpp"
#include "support/each_lane_set.hpp"
#include "support/msm_fixture.hpp"
#include "support/multipliers.hpp"

namespace warpmsm::testing {
namespace {

using plan::CpuMethod;

class CpuMethods : public MsmFixture {
 protected:
  static void expect_right_by(const Terms& terms, const std::vector<plan::Overrides>& plans,
                              plan::TableRequest request = {}) {
    const auto points = oracle().points(terms.logs);
    const auto expected = oracle().sum(terms.logs, terms.scalars);
    const core::Row row{view(terms.scalars)};
    with_each_cpu(group(), [&](const core::Backend& cpu) {
      const core::Table bases(entry().info(), cpu, view(points), codec::Validation::kOnCurve,
                              request, settings_for(plans.front()));
      for (std::size_t i = 0; i < plans.size(); ++i) {
        const int threads = 1 + static_cast<int>(i % 3);
        EXPECT_EQ(bases.msm({&row, 1}, {threads, plans[i]}).front(), expected) << "plan " << i;
      }
    });
  }

  static std::vector<plan::Overrides> every_method() {
    std::vector<plan::Overrides> plans;
    for (const CpuMethod method : {CpuMethod::kStraus, CpuMethod::kDigitTables,
                                   CpuMethod::kAffineBuckets, CpuMethod::kProjectiveBuckets}) {
      for (const bool glv : {false, true}) plans.push_back({.cpu_method = method, .glv = glv});
    }
    return plans;
  }
};
WARPMSM_ON_EVERY_GROUP(CpuMethods);

TEST_P(CpuMethods, AwkwardTermsOnEachMultiplier) {
  with_each_multiplier([] {
    expect_right_by(awkward_terms(), every_method());
    expect_right_by(awkward_terms(), {plan::Overrides{}});  // The planner's own choice.
  });
}

TEST_P(CpuMethods, PointsThatCollideInEveryBatch) {
  std::mt19937 random(5);
  for (const Distribution distribution : {Distribution::kUniform, Distribution::kEqual,
                                          Distribution::kWitness, Distribution::kBytes}) {
    Terms terms = random_terms(40, distribution);
    for (std::int64_t& log : terms.logs) log = static_cast<std::int64_t>(random() % 5) - 2;
    expect_right_by(terms, every_method());
  }
}

TEST_P(CpuMethods, OneBucketTakesSeveralBatches) {
  const std::vector ones(3 * plan::kAffineBatch + 1, Scalar{1});
  const std::vector<plan::Overrides> affine{
      {.cpu_method = CpuMethod::kAffineBuckets, .glv = false}};
  std::vector<std::int64_t> logs = distinct_logs(ones.size());
  expect_right_by({logs, ones}, affine);
  std::ranges::fill(logs, 3);  // Each sum meets its equal.
  expect_right_by({logs, ones}, affine);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    logs[i] = i / 2 % 2 == 0 ? 3 : -3;  // Or its opposite.
  }
  expect_right_by({logs, ones}, affine);
}

TEST_P(CpuMethods, TheIdentityMeetsEveryKindOfPoint) {
  // It comes as a base, and as the sum of a point and its opposite.
  Terms terms = random_terms(600, Distribution::kBytes);
  for (std::uint32_t i = 0; i < terms.logs.size(); ++i) {
    if (i % 3 != 0) terms.logs[i] = i % 5 == 0 ? 0 : 9;
    terms.scalars[i] = i % 2 == 0 ? oracle().order() - Scalar{1 + i % 7} : Scalar{1 + i % 7};
  }
  expect_right_by(terms, {{.window = 4, .cpu_method = CpuMethod::kAffineBuckets, .glv = false}});
}

TEST_P(CpuMethods, SumsThatFillEveryBucketAndBatch) {
  std::mt19937 random(7);
  Terms terms = random_terms(4 * plan::kAffineBatch, Distribution::kBytes);
  for (std::int64_t& log : terms.logs) log = static_cast<std::int64_t>(random() % 41) - 20;
  expect_right_by(terms, {{.window = 5, .cpu_method = CpuMethod::kAffineBuckets, .glv = false}});
}

TEST_P(CpuMethods, MoreBucketsThanABatchHasSums) {
  std::vector<Scalar> scalars(7 * plan::kAffineBatch);
  for (std::uint32_t i = 0; i < scalars.size(); ++i) scalars[i] = {1 + i % 2047};
  expect_right_by({distinct_logs(scalars.size()), scalars},
                  {{.window = 12, .cpu_method = CpuMethod::kAffineBuckets, .glv = false}});
}

TEST_P(CpuMethods, TablesInEachKindOfBuckets) {
  const std::vector<plan::Overrides> plans{
      {.window = 9, .cpu_method = CpuMethod::kAffineBuckets},
      {.window = 9, .cpu_method = CpuMethod::kProjectiveBuckets},
      {.window = 9, .max_chunk = 7}};
  Terms terms = awkward_terms();
  terms.logs.resize(41);
  terms.scalars.erase(terms.scalars.begin() + 1, terms.scalars.end() - 40);
  expect_right_by(terms, plans, {.points = 4});
  expect_right_by(terms, plans, {plan::TableRequest::Kind::kBucketSet});
}

TEST_P(CpuMethods, ScalarsOfEveryLength) {
  const Scalar r = oracle().order();
  Terms terms;
  for (const int bits : {1, 16, 17, 64, 65, 127, 128, 160, 161, 3 * r.bit_length() / 4 - 1,
                         3 * r.bit_length() / 4}) {
    const Scalar ones = (Scalar{} - Scalar{1}) >> (Scalar::kBits - bits);
    terms.add(bits, ones);
    terms.add(7, r - ones);
    expect_right_by(terms,
                    bits % 2 == 0 ? every_method() : std::vector{plan::Overrides{.window = 8}});
  }
}

TEST_P(CpuMethods, ThreadsShareARowAndABatch) {
  // Enough for several threads to decode, most of them cheap to add.
  Terms terms = random_terms(9000, Distribution::kBytes);
  const auto wide = random_scalars(oracle(), 90);
  for (std::size_t i = 0; i < wide.size(); ++i) terms.scalars[100 * i] = wide[i];
  const Bases bases(group(), oracle().points(terms.logs), {.device = "cpu", .threads = 5});
  std::vector<Bytes> rows;
  for (const std::size_t count : {9000, 3, 200, 1, 150}) {
    rows.push_back(in_place(std::span(terms.scalars).first(count)));
  }
  const std::vector<Point> sums = bases.msm_batch(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto scalars = std::span(terms.scalars).first(rows[i].size() / sizeof(Scalar));
    EXPECT_EQ(sums[i].to_bytes(), oracle().sum(terms.logs, scalars)) << "row " << i;
  }
}

}  // namespace
}  // namespace warpmsm::testing
