#include "plan/gpu/row_classes.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "plan/gpu/memory_planner.hpp"
#include "support/planned_cards.hpp"

namespace warpmsm::plan {
namespace {

using RowLengths = std::vector<std::uint64_t>;

Job job_of_rows(const RowLengths& lengths, const Recoding& table = {}) {
  return {
      .terms = std::reduce(lengths.begin(), lengths.end()), .rows = lengths.size(), .table = table};
}

std::vector<RowClass> classes_of(const RowLengths& lengths, const Recoding& table = {},
                                 const Overrides& overrides = {}) {
  return plan_row_classes(kGroup, job_of_rows(lengths, table), lengths, kH100, overrides);
}

/// The cost of the classes, over that of the whole batch as one job.
double cost_after_cuts(const RowLengths& lengths, const Recoding& table = {}) {
  double cost = 0;
  for (const RowClass& places : classes_of(lengths, table)) {
    RowLengths alike;
    for (const std::size_t place : places) alike.push_back(lengths[place]);
    cost += plan_gpu(kGroup, job_of_rows(alike, table), kH100, {}).cost;
  }
  return cost / plan_gpu(kGroup, job_of_rows(lengths, table), kH100, {}).cost;
}

RowLengths every_power_of_two(std::size_t rows, int most_log) {
  RowLengths lengths(rows);
  for (std::size_t i = 0; i < rows; ++i) lengths[i] = std::uint64_t{1} << i % (most_log + 1);
  return lengths;
}

Recoding auto_table(std::uint64_t bases, std::uint64_t row_length = 0) {
  return plan_gpu_table(kGroup, {.terms = bases},
                        {.kind = TableRequest::Kind::kAuto, .row_length = row_length}, kH100, {});
}

TEST(RowClasses, ALongRowAmongShortOnesRunsAloneAndFirst) {
  RowLengths lengths(4096, 2);
  lengths[77] = 1 << 20;
  const std::vector<RowClass> classes = classes_of(lengths);
  ASSERT_EQ(classes.size(), 2);
  EXPECT_EQ(classes[0], RowClass{77});
  EXPECT_EQ(classes[1].size(), 4095);
  EXPECT_LT(cost_after_cuts(lengths), 0.5);
}

TEST(RowClasses, LongRowsKeepTheTableThatShortOnesCannotUse) {
  EXPECT_LT(cost_after_cuts(every_power_of_two(4096, 11), auto_table(2048)), 0.85);
}

TEST(RowClasses, ABatchThatCannotFillTheCardStaysWhole) {
  EXPECT_EQ(classes_of(every_power_of_two(48, 11)).size(), 1);
  EXPECT_EQ(classes_of({5}).size(), 1);
}

TEST(RowClasses, RowsOfNearlyOneLengthStayTogether) {
  const RowLengths lengths{513, 1024, 700};
  EXPECT_FALSE(differ_in_length(lengths));
  EXPECT_TRUE(differ_in_length(RowLengths{512, 513}));
  RowLengths around_a_power(4096, 1024);
  around_a_power.resize(8192, 1025);
  EXPECT_EQ(classes_of(around_a_power).size(), 1);
}

TEST(RowClasses, CutsAreFewAndNeverCostMore) {
  for (const std::size_t rows : {3, 30, 300, 30000}) {
    for (const int most_log : {4, 11, 22}) {
      const RowLengths lengths = every_power_of_two(rows, most_log);
      EXPECT_LE(classes_of(lengths).size(), 5);
      EXPECT_LE(cost_after_cuts(lengths), 1);
    }
  }
}

TEST(RowClasses, AnOverrideCutsEverywhereOrNowhere) {
  const RowLengths lengths{3, kMaxTerms / 2 + 1, 1, 4};
  EXPECT_EQ(classes_of(lengths, {}, {.cuts_into_classes = true}),
            (std::vector<RowClass>{{1}, {0, 3}, {2}}));
  EXPECT_EQ(classes_of(lengths, {}, {.cuts_into_classes = false}),
            (std::vector<RowClass>{{0, 1, 2, 3}}));
}

TEST(ShortRowsOnAGpu, AutoIsNearTheBestWindowOnceItKnowsTheirLength) {
  for (const std::uint64_t length : {2, 16, 64, 256, 2048}) {
    const auto cost = [&](const Recoding& table) {
      return plan_gpu(kGroup, job_of_rows(RowLengths(128, length), table), kH100, {}).cost;
    };
    const double chosen = cost(auto_table(1 << 20, length));
    for (int window = kMinWindow; window <= 16; ++window) {
      EXPECT_LE(chosen, 1.1 * cost(Recoding::signed_digits(kGroup, window, kGroup.scalar_bits)));
    }
  }
}

}  // namespace
}  // namespace warpmsm::plan
