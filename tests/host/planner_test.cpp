#include "core/planner.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace warpmsm::core {
namespace {

constexpr GroupInfo kGroup{"a 381-bit group", 48, 3, 32, 255};
constexpr std::uint64_t kGiB = std::uint64_t{1} << 30;
constexpr GpuTraits kH100{132, 3, 80 * kGiB};
constexpr GpuTraits kSmallCard{14, 2, 2 * kGiB};

std::vector<std::uint32_t> chunks(const GpuPlan& plan, std::uint64_t terms) {
  std::vector<std::uint32_t> sizes;
  for (std::uint32_t size = 0; terms > 0; terms -= size) {
    sizes.push_back(size = plan.next_chunk(size, terms));
  }
  return sizes;
}

void expect_sound(const GpuPlan& plan, std::uint64_t terms, const GpuTraits& gpu) {
  EXPECT_GE(plan.windows * plan.window, kGroup.scalar_bits);
  EXPECT_GE(plan.windows_per_pass, 1);
  EXPECT_LE(plan.windows_per_pass, plan.windows);
  EXPECT_GE(plan.segments * plan.segment_length, plan.buckets_per_window());
  EXPECT_LT((plan.segments - 1) * plan.segment_length, plan.buckets_per_window());
  EXPECT_GE(plan.slices, 1);

  const std::uint64_t entries = std::uint64_t{plan.max_chunk} * plan.windows_per_pass;
  EXPECT_LT(entries, 1U << 31);
  EXPECT_LE(16 * entries, gpu.memory_bytes / 8);
  EXPECT_LE(plan.max_chunk, terms);
  ASSERT_GE(plan.first_chunk, 1);
  for (const std::uint32_t size : chunks(plan, terms)) ASSERT_LE(size, plan.max_chunk);
}

TEST(Planner, GpuPlansAreSoundUpTo2To32Terms) {
  for (const GpuTraits& gpu : {kH100, kSmallCard}) {
    for (int log = 1; log <= 32; ++log) {
      for (const std::uint64_t terms : {(1ULL << log) - 1, 1ULL << log, (1ULL << log) + 1}) {
        SCOPED_TRACE(terms);
        const GpuPlan chosen = plan_gpu(kGroup, {terms}, gpu, {});
        expect_sound(chosen, terms, gpu);
        EXPECT_EQ(chosen.windows_per_pass, chosen.windows);
        for (const int window : {0, kMinWindow, 13, kMaxWindow}) {
          expect_sound(plan_gpu(kGroup, {terms, true}, gpu, {.window = window}), terms, gpu);
        }
      }
    }
  }
}

TEST(Planner, WindowsWidenWithTheJob) {
  EXPECT_EQ(plan_gpu(kGroup, {1 << 20}, kH100, {}).window, 16);
  EXPECT_EQ(plan_gpu(kGroup, {1 << 24}, kH100, {}).window, 20);
  EXPECT_LT(plan_gpu(kGroup, {1 << 24}, kSmallCard, {}).window, 20);  // For want of memory.
  EXPECT_LT(plan_cpu(kGroup, 1 << 8, 1, {}).window, plan_cpu(kGroup, 1 << 16, 1, {}).window);
}

TEST(Planner, ChunksDoubleWithNoScrapAtTheEnd) {
  for (std::uint64_t terms = 1; terms < 1 << 23; terms += 1 + terms / 7) {
    const auto sizes = chunks(plan_gpu(kGroup, {terms}, kH100, {}), terms);
    EXPECT_EQ(sizes.size() > 1, terms >= 3 << 17) << terms;
    EXPECT_GE(sizes.back(), terms / 2) << terms;
  }
}

TEST(Planner, EveryChoiceCanBeForced) {
  const GpuPlan plan = plan_gpu(kGroup, {100}, kH100, {7, 5, 3, 20, 11, 6});
  EXPECT_EQ(plan.window, 7);
  EXPECT_EQ(plan.windows_per_pass, 5);
  EXPECT_EQ(chunks(plan, 100), (std::vector<std::uint32_t>{3, 6, 12, 20, 20, 20, 19}));
  EXPECT_EQ(plan.slices, 11);
  EXPECT_EQ(plan.segment_length, 6);
  EXPECT_EQ(plan.segments, 11);
  EXPECT_EQ(plan_cpu(kGroup, 100, 1, {.window = 23}).window, 23);
}

TEST(Planner, CpuPlansKeepToTheirThreads) {
  EXPECT_EQ(plan_cpu(kGroup, 0, 64, {}).threads, 1);
  EXPECT_EQ(plan_cpu(kGroup, 2, 64, {}).threads, 1);
  const CpuPlan plan = plan_cpu(kGroup, std::uint64_t{1} << 32, 64, {});
  EXPECT_EQ(plan.threads, 64);
  EXPECT_GT(plan.parts, 1);
}

}  // namespace
}  // namespace warpmsm::core
