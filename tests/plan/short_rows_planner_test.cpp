#include "plan/cpu/short_rows_planner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "plan/cpu/digit_table_planner.hpp"
#include "support/planned_cards.hpp"

namespace warpmsm::plan {
namespace {

TEST(ShortRowsPlanner, TakesEachRowOnceAndKeepsToItsThreads) {
  std::mt19937 random(1);
  for (const int threads : {1, 3, 64}) {
    for (const std::size_t count : {1, 2, 50, 3000}) {
      std::vector<RowExtent> rows(count);
      for (RowExtent& row : rows) {
        const std::uint64_t terms = 1 + random() % (1U << random() % 15);
        row = {terms, 0, terms, static_cast<int>(random() % 256)};
      }
      const ShortRowsPlan plan = plan_short_rows(kGroup, rows, {}, {threads, true}, {});
      std::vector<int> taken(count);
      for (const std::size_t row : plan.others) ++taken[row];
      for (const auto& task : plan.tasks) {
        for (const std::size_t row : task) ++taken[row];
      }
      EXPECT_EQ(taken, std::vector(count, 1));
      EXPECT_LE(plan.threads, threads);
    }
  }
}

TEST(ShortRowsPlanner, LeavesLongRowsAGivenWindowAndFarBasesAlone) {
  const auto others = [](const RowExtent& row, const Overrides& overrides) {
    return plan_short_rows(kGroup, std::vector(100, row), {}, {1, true}, overrides).others.size();
  };
  EXPECT_EQ(others({2, 0, 2, 255}, {}), 0);
  EXPECT_EQ(others({2, 0, 2, 255}, {.window = 5}), 100);
  EXPECT_EQ(others({1 << 14, 0, 1 << 14, 255}, {}), 100);
  EXPECT_EQ(others({2, 1ULL << 32, (1ULL << 32) + 2, 255}, {}), 100);
  // A bucket for each value of a byte costs a long row less than a table for each base.
  EXPECT_EQ(others({2048, 0, 2048, 9}, {}), 100);
}

TEST(DigitTablePlanner, SharesATableOnlyOfSharedBasesAndKeepsItSmall) {
  const auto plan_for = [](std::uint64_t terms, std::uint64_t rows, std::uint64_t bases) {
    return plan_digit_tables(kGroup, {terms, rows, bases, kGroup.scalar_bits}, true, {});
  };
  EXPECT_FALSE(plan_for(8192, 4096, 8192).shares_table);
  EXPECT_TRUE(plan_for(8192, 4096, 8192).joins_in_batches);
  EXPECT_FALSE(plan_for(4, 2, 4).joins_in_batches);
  EXPECT_EQ(plan_for(8192, 4096, 2).recoding.sets, 1);
  const DigitTablePlan wide = plan_for(1 << 24, 1 << 13, 2048);
  EXPECT_TRUE(wide.shares_table);
  EXPECT_LE(kGroup.raw_point_bytes() * 2048 * wide.recoding.positions * wide.recoding.buckets,
            32 << 20);
}

TEST(TablePlanner, ATableForShortRowsIsThatOfAsManyBases) {
  const auto table = [](std::uint64_t bases, std::uint64_t row_length,
                        std::uint64_t budget = kGiB) {
    return plan_cpu_table(kGroup, bases, {TableRequest::Kind::kAuto, 1, row_length}, budget,
                          {1, true}, {});
  };
  EXPECT_EQ(table(8192, 64).window, table(64, 0).window);
  EXPECT_LT(table(8192, 64).window, table(8192, 0).window);
  EXPECT_EQ(table(64, kNoLimit).window, table(64, 0).window);
  // Its memory still goes by all the bases.
  EXPECT_LE(table(8192, 64, kGroup.raw_point_bytes() * 8192 * 8).points_per_base(), 8);
}

}  // namespace
}  // namespace warpmsm::plan
