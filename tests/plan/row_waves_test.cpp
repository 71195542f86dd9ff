#include "plan/cpu/row_waves.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace warpmsm::plan {
namespace {

/// The share of the threads' time that is spent on terms. It also checks the waves.
double busy_share(const std::vector<std::uint64_t>& lengths, int threads) {
  std::vector<int> runs(lengths.size());
  double time = 0;
  for (const Wave& wave : share_rows(lengths, threads)) {
    std::vector<double> free_at(wave.at_once);
    int used = 0;
    for (std::size_t i = 0; i < wave.rows.size(); ++i) {
      const auto [row, share] = wave.rows[i];
      ++runs.at(row);
      *std::ranges::min_element(free_at) += static_cast<double>(lengths[row]) / share;
      used += i < free_at.size() ? share : share - 1;
    }
    EXPECT_LE(used, threads);
    time += std::ranges::max(free_at);
  }
  EXPECT_EQ(runs, std::vector(lengths.size(), 1));
  return static_cast<double>(std::reduce(lengths.begin(), lengths.end())) / threads / time;
}

TEST(RowWaves, EightRowsKeepTwelveThreadsBusy) {
  EXPECT_DOUBLE_EQ(busy_share(std::vector<std::uint64_t>(8, 4096), 12), 1);
}

TEST(RowWaves, EqualRowsLeaveFewThreadsIdle) {
  for (const int threads : {1, 2, 3, 7, 12, 64}) {
    for (std::size_t rows = 1; rows <= 130; ++rows) {
      EXPECT_GT(busy_share(std::vector<std::uint64_t>(rows, 1 << 16), threads), 0.85)
          << rows << " rows on " << threads;
    }
  }
}

TEST(RowWaves, SoDoRaggedRows) {
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::uint64_t> lengths(1 + random() % 40);
    for (std::uint64_t& length : lengths) length = (1 + random() % 64) << (10 + random() % 6);
    EXPECT_GT(busy_share(lengths, 1 + static_cast<int>(random() % 24)), 0.75) << round;
  }
}

TEST(RowWaves, TinyRowsStartFewThreads) {
  const std::vector<Wave> waves = share_rows(std::vector<std::uint64_t>{1, 2}, 64);
  ASSERT_EQ(waves.size(), 1);
  EXPECT_EQ(waves[0].at_once, 1);
}

}  // namespace
}  // namespace warpmsm::plan
