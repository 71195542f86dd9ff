#include "plan/gpu/gpu_planner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "plan/cpu/cpu_planner.hpp"
#include "plan/gpu/memory_planner.hpp"
#include "support/planned_cards.hpp"

namespace warpmsm::plan {
namespace {

std::vector<std::uint32_t> chunks(const GpuPlan& plan, std::uint64_t terms) {
  std::vector<std::uint32_t> sizes;
  for (std::uint32_t size = 0; terms > 0; terms -= size) {
    sizes.push_back(size = plan.next_chunk(size, terms));
  }
  return sizes;
}

void expect_sound(const GpuPlan& plan, std::uint64_t terms, const GpuTraits& gpu) {
  EXPECT_GE(plan.recoding.windows * plan.recoding.window,
            plan.glv ? kGroup.half_scalar_bits : kGroup.scalar_bits);
  EXPECT_GE(plan.sets_per_pass, 1);
  EXPECT_LE(plan.sets_per_pass, plan.recoding.sets);
  EXPECT_GE(plan.segments * plan.segment_length, plan.recoding.max_weight);
  EXPECT_LT((plan.segments - 1) * plan.segment_length, plan.recoding.max_weight);
  EXPECT_GE(plan.slices, 1);

  const std::uint64_t entries = std::uint64_t{plan.max_chunk} * plan.max_entries_per_term();
  EXPECT_LT(entries, 1U << 31);
  EXPECT_LE((plan.sorts_by_counting ? 8 : 16) * entries +
                kGroup.sum_bytes() * plan.sets_at_once() * plan.recoding.buckets,
            plan.scratch_bytes);
  EXPECT_LE(plan.scratch_bytes, gpu.budget);
  EXPECT_LE(plan.max_chunk, terms);
  ASSERT_GE(plan.first_chunk, 1);
  EXPECT_LE(plan.first_chunk, plan.max_chunk);
  EXPECT_EQ(plan.next_chunk(plan.max_chunk, kMaxTerms), plan.max_chunk);
}

TEST(GpuPlanner, TakesTheTensorMethodByRaceOnlyWithTwoWarpsAScheduler) {
  GpuTraits gpu = kH100;
  gpu.tensor_blocks = 3;
  gpu.methods.race_winner = GpuMethod::kTensor;
  for (int log = 4; log <= 22; ++log) {
    const Job job{.terms = std::uint64_t{1} << log};
    const GpuPlan plan = plan_gpu(kGroup, job, gpu, {});
    EXPECT_EQ(plan.method, plan.slices >= 2 * 132 * 128 ? GpuMethod::kTensor : GpuMethod::kInteger);
    EXPECT_EQ(plan.method == GpuMethod::kTensor, log > 14) << log;
    EXPECT_EQ(plan.choice.for_workers(132 * 128), GpuMethod::kInteger);  // A short last chunk.
    EXPECT_EQ(plan_gpu(kGroup, job, gpu, {.gpu_method = GpuMethod::kTensor}).method,
              GpuMethod::kTensor);
  }
}

TEST(GpuPlanner, NotEvenAnOverrideGetsAMethodThatIsNotTrusted) {
  for (const GpuMethod method : {GpuMethod::kAffine, GpuMethod::kTensor}) {
    GpuTraits gpu = kH100;
    gpu.tensor_blocks = 3;
    EXPECT_EQ(plan_gpu(kGroup, {1 << 20}, gpu, {.gpu_method = method}).method, method);
    gpu.methods.distrust(method);
    EXPECT_EQ(plan_gpu(kGroup, {1 << 20}, gpu, {.gpu_method = method}).method, GpuMethod::kInteger);
  }
}

TEST(GpuPlanner, AsksForTheSelfTestsOfJustTheMethodsThatItMayTake) {
  using enum GpuMethod;
  Tuning tuned;
  tuned.method_by_log[18] = kAffine;
  EXPECT_FALSE(may_choose(kAffine, kGroup, {1}, {}, kInteger, {}));
  EXPECT_TRUE(may_choose(kAffine, kGroup, {1}, {}, kInteger, {.gpu_method = kAffine}));
  EXPECT_TRUE(may_choose(kAffine, kGroup, {1}, tuned, kInteger, {}));
  EXPECT_FALSE(
      may_choose(kAffine, kGroup, {.terms = 1, .streams_points = true}, tuned, kInteger, {}));
  EXPECT_FALSE(may_choose(kTensor, kGroup, {1}, tuned, kInteger, {}));
  EXPECT_TRUE(may_choose(kTensor, kGroup, {1}, tuned, kTensor, {}));
  EXPECT_FALSE(may_choose(kTensor, kGroup, {1}, tuned, kTensor, {.gpu_method = kInteger}));
}

TEST(Planner, GpuPlansAreSoundUpTo2To40Terms) {
  for (const GpuTraits& gpu : {kH100, kSmallCard}) {
    for (int log = 1; log <= 40; ++log) {
      for (const std::uint64_t terms : {(1ULL << log) - 1, 1ULL << log, (1ULL << log) + 1}) {
        SCOPED_TRACE(terms);
        const GpuPlan chosen = plan_gpu(kGroup, {terms}, gpu, {});
        expect_sound(chosen, terms, gpu);
        EXPECT_EQ(chosen.sets_per_pass, chosen.recoding.sets);
        for (const int window : {0, kMinWindow, 13, kMaxWindow}) {
          expect_sound(
              plan_gpu(kGroup, {.terms = terms, .streams_points = true}, gpu, {.window = window}),
              terms, gpu);
        }
      }
    }
  }
}

TEST(Planner, EveryBudgetFromTheLeastUpIsKept) {
  for (const std::uint64_t terms : {std::uint64_t{5}, std::uint64_t{1} << 20, kMaxTerms}) {
    for (const int window : {0, 12}) {
      const Job job{.terms = terms, .streams_points = true, .input = {32, 96, 96}};
      const auto within = [&](std::uint64_t budget) {
        return plan_gpu(kGroup, job, kH100.with_budget(budget), {.window = window});
      };
      const std::uint64_t least = within(0).scratch_bytes;
      EXPECT_GT(within(least - 1).scratch_bytes, least - 1);
      for (std::uint64_t budget = least; budget < 100 * kGiB; budget += budget / 5) {
        SCOPED_TRACE(budget);
        expect_sound(within(budget), terms, kH100.with_budget(budget));
      }
    }
  }
}

TEST(Planner, BasesStreamOnceTheyDoNotFitOrCannotBeIndexed) {
  const auto plan = [](std::uint64_t points, std::uint64_t budget) {
    const ImportPlan result = plan_import(kGroup, {points, 96, math::Form::kWeierstrass, {}, 1},
                                          kH100.with_budget(budget), {});
    EXPECT_LE(result.peak_bytes, budget);
    return result;
  };
  EXPECT_EQ(plan(1 << 26, 80 * kGiB).kept_bytes, 6 * kGiB);
  EXPECT_FALSE(plan(1 << 26, 6 * kGiB).resident);
  EXPECT_TRUE(plan(kMaxPointsOnGpu, 1000 * kGiB).resident);
  EXPECT_FALSE(plan(kMaxPointsOnGpu + 1, 1000 * kGiB).resident);
  EXPECT_EQ(plan(kMaxTerms, kGiB).kept_bytes, 0);
}

TEST(Planner, WhatAJobNeedsLetsItsBasesStay) {
  for (int log = 0; log <= 31; ++log) {
    const std::uint64_t terms = std::uint64_t{1} << log;
    const GpuTraits gpu = kH100.with_budget(gpu_memory_needed(kGroup, {terms}, kH100, {}));
    EXPECT_TRUE(
        plan_import(kGroup, {terms, 96, math::Form::kWeierstrass, {}, 1}, gpu, {}).resident);
  }
  EXPECT_GT(gpu_memory_needed(kGroup, {kMaxTerms}, kH100, {}), 96 * kMaxTerms);
}

TEST(Planner, WindowsWidenWithTheJob) {
  EXPECT_EQ(plan_gpu(kGroup, {1 << 20}, kH100, {}).recoding.window, 16);
  EXPECT_EQ(plan_gpu(kGroup, {1 << 24}, kH100, {}).recoding.window, 20);
  EXPECT_LT(plan_gpu(kGroup, {1 << 24}, kH100.with_budget(kGiB / 2), {}).recoding.window, 20);
  EXPECT_LT(plan_cpu(kGroup, {1 << 8}, {1}, {}).recoding.window,
            plan_cpu(kGroup, {1 << 16}, {1}, {}).recoding.window);
}

TEST(Planner, ChunksDoubleWithNoScrapAtTheEnd) {
  for (std::uint64_t terms = 1; terms < 1 << 23; terms += 1 + terms / 7) {
    const auto sizes = chunks(plan_gpu(kGroup, {terms}, kH100, {}), terms);
    EXPECT_EQ(sizes.size() > 1, terms >= 1 << 17) << terms;
    EXPECT_GE(sizes.back(), terms / 2) << terms;
  }
}

TEST(Planner, TheUploadOfABatchOfBlobsIsHidden) {
  const Job blobs{
      .terms = 128 * 4096, .rows = 128, .table = Recoding::signed_digits(kGroup, 13, 20)};
  EXPECT_LE(plan_gpu(kGroup, blobs, kH100, {}).first_chunk, blobs.terms / 3 + 1);
}

TEST(Planner, GlvIsForWideScalarsWithNoTable) {
  const auto takes_glv = [](const Job& job, const Overrides& overrides = {}) {
    return plan_gpu(kGroup, job, kH100, overrides).glv;
  };
  for (int log = 5; log <= 18; ++log) EXPECT_TRUE(takes_glv({1ULL << log})) << log;
  EXPECT_FALSE(takes_glv({.terms = 1 << 12, .scalar_bits = 65}));
  EXPECT_FALSE(takes_glv({.terms = 1 << 12, .form = math::Form::kEdwards}));
  EXPECT_FALSE(takes_glv({.terms = 1 << 16, .table = Recoding::signed_digits(kGroup, 16, 16)}));
  EXPECT_FALSE(
      takes_glv({.terms = 1 << 12, .stored_points = kFirstDerivedPoint + 1}, {.glv = true}));
  EXPECT_FALSE(takes_glv({1 << 12}, {.gpu_method = GpuMethod::kAffine, .glv = true}));
}

TEST(Planner, ShortScalarsChangeThePlanButNeverItsReach) {
  constexpr std::uint64_t kTerms = 1 << 20;
  const auto plan_for = [](const std::vector<int>& sample) {
    const ScalarLengths lengths(sample, kGroup.scalar_bits);
    const GpuPlan plan =
        plan_gpu(kGroup, {.terms = kTerms, .lengths = lengths.unless_uniform()}, kH100, {});
    expect_sound(plan, kTerms, kH100);
    EXPECT_EQ(plan.scratch_bytes, plan_gpu(kGroup, {kTerms}, kH100, {}).scratch_bytes);
    EXPECT_LE(bytes_of(plan.scratch), plan.scratch_bytes);
    return plan;
  };
  const GpuPlan uniform = plan_gpu(kGroup, {kTerms}, kH100, {});
  EXPECT_FALSE(uniform.sorts_by_counting);
  EXPECT_EQ(plan_for({255, 254, 255, 250}).cost, uniform.cost);

  const GpuPlan witness = plan_for({0, 0, 0, 0, 2, 2, 2, 2, 2, 255});
  EXPECT_TRUE(witness.sorts_by_counting);
  EXPECT_LT(witness.recoding.window, uniform.recoding.window);
  EXPECT_EQ(plan_for({17, 17, 16, 15}).recoding.window, 17);
  // Were this guess wrong, a narrow window would take many times as long.
  EXPECT_GE(plan_for({0}).recoding.window, 8);
}

TEST(Planner, ScalarsOnTheGpuNeedNoChunks) {
  EXPECT_EQ(plan_gpu(kGroup, {.terms = 1 << 20, .streams_scalars = false}, kH100, {}).first_chunk,
            1 << 20);
}

TEST(Planner, NarrowScalarsTakeFewWindows) {
  for (const Recoding& table : {Recoding{}, Recoding::signed_digits(kGroup, 16, 4),
                                Recoding::with_bucket_set(kGroup, 16)}) {
    for (const auto& [bits, windows] : {std::pair{8, 1}, {9, 1}, {32, 3}, {65, 6}}) {
      const Job job{.terms = 1 << 18, .table = table, .scalar_bits = bits};
      EXPECT_LE(plan_gpu(kGroup, job, kH100, {}).recoding.windows, windows) << bits;
      EXPECT_LE(plan_cpu(kGroup, job, {2}, {}).recoding.windows, windows) << bits;
    }
  }
}

TEST(Planner, EveryChoiceCanBeForced) {
  const GpuPlan plan = plan_gpu(kGroup, {100}, kH100, {7, 5, 0, 3, 20, 11, 6});
  EXPECT_EQ(plan.recoding.window, 7);
  EXPECT_EQ(plan.sets_per_pass, 5);
  EXPECT_EQ(chunks(plan, 100), (std::vector<std::uint32_t>{3, 6, 12, 20, 20, 20, 19}));
  EXPECT_EQ(plan.slices, 11);
  EXPECT_EQ(plan.segment_length, 6);
  EXPECT_EQ(plan.segments, 11);
  EXPECT_EQ(plan_cpu(kGroup, {100}, {1}, {.window = 23}).recoding.window, 23);
}

TEST(Planner, CpuPlansKeepToTheirThreads) {
  EXPECT_EQ(plan_cpu(kGroup, {2}, {64}, {}).threads, 1);
  const CpuPlan plan = plan_cpu(kGroup, {kMaxTerms}, {64}, {});
  EXPECT_EQ(plan.threads, 64);
  EXPECT_LE(cpu_chunk_terms(kMaxTerms, {}, {}), 1 << 24);
}

TEST(Planner, CpuMethodsFollowTheSize) {
  EXPECT_EQ(plan_cpu(kGroup, {1}, {1}, {}).method, CpuMethod::kStraus);
  EXPECT_EQ(plan_cpu(kGroup, {16}, {1}, {}).method, CpuMethod::kDigitTables);
  EXPECT_EQ(plan_cpu(kGroup, {256}, {1}, {}).method, CpuMethod::kAffineBuckets);
  EXPECT_TRUE(plan_cpu(kGroup, {256}, {1}, {}).glv);
  EXPECT_FALSE(plan_cpu(kGroup, {1 << 20}, {1}, {}).glv);
  EXPECT_GT(plan_cpu(kGroup, {1 << 22}, {1}, {}).recoding.window, 16);
  for (const CpuMethod method : {CpuMethod::kStraus, CpuMethod::kDigitTables,
                                 CpuMethod::kAffineBuckets, CpuMethod::kProjectiveBuckets}) {
    for (const bool glv : {false, true}) {
      const CpuPlan plan = plan_cpu(kGroup, {1 << 20}, {1}, {.cpu_method = method, .glv = glv});
      EXPECT_TRUE(plan.method == method && plan.glv == glv);
    }
  }
}

TEST(Planner, CpuBucketsStaySmallerThanTheScalars) {
  constexpr std::uint64_t kTerms = 1 << 22;
  for (const int threads : {1, 16, 256}) {
    const CpuPlan plan = plan_cpu(kGroup, {cpu_chunk_terms(kTerms, {}, {})}, {threads}, {});
    EXPECT_LT(plan.threads * kGroup.raw_point_bytes() * plan.recoding.buckets, 16 * kTerms);
  }
}

TEST(Planner, CpuTasksCoverEachSetOnceAndLoadThreadsEvenly) {
  constexpr std::uint64_t kTerms = 1 << 20;
  for (const int threads : {1, 2, 3, 16, 17, 48, 200}) {
    for (const Recoding& recoding :
         {Recoding::signed_digits(kGroup, 15), Recoding::signed_digits(kGroup, 16, 16),
          Recoding::signed_digits(kGroup, 6)}) {
      std::vector<std::uint64_t> loads(threads);
      std::map<std::pair<int, std::uint64_t>, std::uint64_t> parts;
      for (const CpuTask& task : share_work(threads, recoding.sets, recoding.buckets, kTerms)) {
        std::uint64_t& load = *std::ranges::min_element(loads);
        for (const SetPart& part : task) load += parts[{part.set, part.first_term}] = part.terms;
      }
      std::uint64_t covered = 0;
      for (const auto& [start, terms] : parts) {
        EXPECT_EQ(start.first * kTerms + start.second, std::exchange(covered, covered + terms));
      }
      EXPECT_EQ(covered, recoding.sets * kTerms);
      EXPECT_LE(std::ranges::max(loads) * threads, covered + covered / 8) << threads;
    }
  }
}

TEST(Planner, BatchesOfAnySizeKeepTheirBucketsInBounds) {
  for (const GpuTraits& gpu : {kH100, kSmallCard}) {
    for (const std::uint64_t rows : {2, 128, 1 << 20}) {
      for (const std::uint64_t length : {1, 64, 4096}) {
        const GpuPlan plan = plan_gpu(kGroup, {rows * length, rows}, gpu, {});
        expect_sound(plan, rows * length, gpu);
      }
    }
  }
}

TEST(Planner, ShortRowsGoWithoutAWideTable) {
  const Recoding table = Recoding::signed_digits(kGroup, 16, 16);
  const auto uses_table = [&](std::uint64_t length) {
    const Job job{128 * length, 128, math::Form::kWeierstrass, table};
    return std::pair{plan_gpu(kGroup, job, kH100, {}).recoding.has_table(),
                     plan_cpu(kGroup, job, {8}, {}).recoding.has_table()};
  };
  EXPECT_EQ(uses_table(4), std::pair(false, false));
  EXPECT_EQ(uses_table(64), std::pair(false, true));  // Empty buckets cost the CPU next to nothing.
  EXPECT_EQ(uses_table(1 << 16), std::pair(true, true));
}

double cost_on_h100(const Job& job, const Overrides& overrides) {
  return plan_gpu(kGroup, job, kH100, overrides).cost;
}

TEST(Planner, AutoTablesKeepToTheirMemory) {
  constexpr std::uint64_t kBases = 1 << 16;
  const auto within = [](std::uint64_t points_per_base) {
    return plan_table(kGroup, {kBases}, {TableRequest::Kind::kAuto}, kBases * points_per_base, {},
                      cost_on_h100);
  };
  EXPECT_FALSE(within(0).has_table());
  EXPECT_FALSE(within(1).has_table());
  EXPECT_TRUE(within(5).has_table());
  EXPECT_LE(within(5).points_per_base(), 5);
  EXPECT_EQ(within(1000).sets, 1);
  EXPECT_EQ(plan_table(kGroup, {4096}, {.points = 1000}, 0, {}, cost_on_h100).window, 13);
}

TEST(Planner, AutoTakesTheBucketSetOnlyWhereItWins) {
  constexpr TableRequest kAuto{TableRequest::Kind::kAuto};
  const auto on_one_core = [](const Job& job, const Overrides& overrides) {
    return plan_cpu(kGroup, job, {1}, overrides).cost;
  };
  // It saves additions, but its segments are a dozen additions deeper.
  EXPECT_TRUE(plan_table(kGroup, {1024}, kAuto, kGiB, {}, on_one_core).bucket_set);
  EXPECT_FALSE(plan_table(kGroup, {4096}, kAuto, kGiB, {}, cost_on_h100).bucket_set);
  EXPECT_FALSE(plan_table(kGroup, {1024}, kAuto, 1024 * 24, {}, on_one_core).bucket_set);
  // Here it no longer fits the caches.
  EXPECT_FALSE(plan_table(kGroup, {1 << 16}, kAuto, kGiB, {}, on_one_core).bucket_set);
}

TEST(Planner, AutoTakesATableOnTheCpuOnlyForAClearGain) {
  const auto has_table = [](std::uint64_t bases, std::uint64_t budget, CpuTraits cpu) {
    return plan_cpu_table(kGroup, bases, {TableRequest::Kind::kAuto}, budget, cpu, {}).has_table();
  };
  for (const int threads : {1, 2, 12, 64}) {
    for (const bool has_lanes : {false, true}) {
      EXPECT_TRUE(has_table(4096, kGiB, {threads, has_lanes})) << threads;
      EXPECT_FALSE(has_table(1 << 20, 64 * kGiB, {threads, has_lanes})) << threads;
    }
  }
  // Two points a base save only a few per cent.
  EXPECT_FALSE(has_table(1 << 16, 2 * kGroup.raw_point_bytes() << 16, {1}));
  EXPECT_TRUE(plan_cpu_table(kGroup, 1 << 20, {.points = 2}, 0, {1}, {}).has_table());
}

}  // namespace
}  // namespace warpmsm::plan
