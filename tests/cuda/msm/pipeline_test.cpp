// Every path through the GPU pipeline, reached at its real size or forced on a small job.
#include <random>

#include "api/input/arguments.hpp"
#include "cuda/gpu_group.hpp"
#include "cuda/msm/sample_lengths.hpp"
#include "cuda/msm/sort.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class Pipeline : public MsmFixture {
 protected:
  /// In the form that resident bases take.
  static cuda::GpuGroup gpu() {
    const math::Form form =
        entry().info().has_edwards_image ? math::Form::kEdwards : entry().info().native_form;
    return {entry().group, form, entry().kernels(form), cuda::Device::get({})};
  }
};
WARPMSM_ON_TYPICAL_GROUPS(Pipeline);
class PipelineRanges : public Pipeline {};
WARPMSM_ON_FEW_GROUPS(PipelineRanges);

TEST_P(PipelineRanges, BothSidesOfEveryThreshold) {
  const math::Form form = gpu().form;
  const plan::GpuTraits gpu = Pipeline::gpu().traits();
  const auto sizes = around_thresholds(1 << 15, [&](std::size_t terms) {
    const auto plan = plan::plan_gpu(entry().info(), {.terms = terms, .form = form}, gpu, {});
    const auto one_shot = plan::plan_gpu(
        entry().info(),
        {.terms = terms, .form = entry().info().native_form, .streams_points = true}, gpu, {});
    return std::vector<std::uint64_t>{
        plan.recoding.window + 0U,
        plan.halves(),
        plan.sorts_by_counting ? 1U : 0U,
        util::divide_up(plan.slices, gpu.multiprocessors * plan::kBlockThreads),
        util::divide_up(terms, plan.first_chunk),
        one_shot.recoding.window + 0U,
        one_shot.max_chunk < terms ? 1U : 0U};
  });
  EXPECT_GE(sizes.size(), 4);
  for (const std::size_t size : sizes) {
    // Most of a large job's scalars are zero or one, which spares a simulator the additions.
    expect_right(
        random_terms(size, size < 10000 ? Distribution::kUniform : Distribution::kWitness));
  }
}

TEST(Sort, NeedsNoMoreWorkspaceThanThePlannerAllows) {
  for (std::uint32_t entries = 1; entries <= 1U << 27; entries += 1 + entries / 3) {
    for (const int window : {2, 8, 9, 16, 17, 24}) {
      EXPECT_LE(cuda::cub_workspace_bytes(entries, cuda::KeyLayout(1U << (window - 1))),
                plan::sort_workspace_bytes(entries));
    }
  }
}

TEST_P(Pipeline, BucketsStraddleAnyNumberOfSlices) {
  for (const std::uint32_t slices : {1, 2, 4, 5, 16, 17, 127, 129, 513}) {
    SCOPED_TRACE(slices);
    expect_right(awkward_terms(), {.window = 5, .slices = slices});
    expect_right({distinct_logs(2100), std::vector(2100, Scalar{1})},
                 {.window = 9, .slices = slices});
  }
}

TEST_P(Pipeline, OneBucketFillsEveryLevelOfTheMerge) {
  constexpr std::uint32_t kSlices = plan::kMergeFanIn * plan::kMergeFanIn + 200;
  constexpr std::size_t kTerms = std::size_t{kSlices} * plan::kMinSliceLength;
  Terms terms{std::vector<std::int64_t>(kTerms), std::vector(kTerms, Scalar{1})};
  for (std::size_t i = 0; i < kTerms; i += 61) terms.logs[i] = 1 + static_cast<int>(i % 9);
  const plan::Overrides plan{.slices = kSlices};
  EXPECT_EQ(sum(table(oracle().points(terms.logs), {}, plan), terms.scalars, plan),
            oracle().sum(terms.logs, terms.scalars));
}

TEST_P(Pipeline, ScalarsOnBothSidesOfShort) {
  const Scalar r = oracle().order();
  const Scalar longest_short{~0U, ~0U};
  Terms terms;
  for (const Scalar& scalar : {longest_short, longest_short + Scalar{1}, Scalar{0, 1U << 31}}) {
    terms.add(2, scalar);
    terms.add(5, r - scalar);
  }
  Terms only_short{std::vector<std::int64_t>(40, 3), std::vector(40, longest_short)};
  only_short.add(7, r - longest_short);
  for (const int window : {4, 5, 8, 13}) {
    for (const bool glv : {false, true}) {
      const plan::Overrides plan{.window = window,
                                 .sets_per_pass = window == 5 ? 7 : 0,
                                 .glv = glv,
                                 .sorts_by_counting = true};
      expect_right(terms, plan);
      expect_right(only_short, plan);
    }
  }
}

TEST_P(Pipeline, AWrongGuessAtTheScalarsCostsOnlyTime) {
  const util::Sample sample(1100, 256);
  for (const Scalar& sampled : {Scalar{}, Scalar{1}, Scalar{40000}}) {
    Terms terms = random_terms(1100);
    for (std::size_t i = 0; i < terms.scalars.size(); ++i) {
      if (i % 3 != 0) terms.scalars[i] = sampled;
    }
    for (std::size_t k = 0; k < sample.size(); ++k) terms.scalars[sample[k]] = sampled;
    const core::Row row{view(terms.scalars)};
    ASSERT_LE(cuda::sample_lengths(gpu(), {&row, 1}, {}, true).longest(), 17);
    expect_right(terms);
  }
}

TEST_P(Pipeline, TheSampleCoversEveryRowAndReachesTheGpu) {
  const std::vector<Scalar> ones(2560, Scalar{1});
  const std::vector<Scalar> minus_forty(7680, oracle().order() - Scalar{40});
  const std::vector<core::Row> rows{
      {view(ones)}, {view(std::span(ones).first(1))}, {view(minus_forty)}};
  const plan::ScalarLengths lengths = cuda::sample_lengths(gpu(), rows, {}, false);
  EXPECT_EQ(lengths.longest(), 7);
  EXPECT_NEAR(lengths.share_longer_than(2), 0.75, 0.01);

  const std::vector<std::uint16_t> values(1 << 14, 5);
  const cuda::Buffer memory = cuda::allocate(2 * values.size());
  cuda::copy_to_device(memory.get(), values.data(), 2 * values.size(), cudaStreamLegacy);
  const core::Row on_gpu{
      api::view_scalars(entry().info(), Bytes(memory.get(), 2 * values.size()).on_gpu(), "uint16")};
  EXPECT_EQ(cuda::sample_lengths(gpu(), {&on_gpu, 1}, {}, false).unless_uniform(), nullptr);
  EXPECT_EQ(cuda::sample_lengths(gpu(), {&on_gpu, 1}, {}, true).longest(), 4);
}

TEST_P(Pipeline, NoSampleIsMisledWhenEveryThirdScalarIsOne) {
  for (const std::size_t count : {1 << 15, 1 << 17, 1 << 19}) {
    std::vector<std::uint16_t> values(count, 40000);
    for (std::size_t i = 0; i < count; i += 3) values[i] = 1;
    const Bytes on_host(values.data(), 2 * count);
    const Scalars kept(group(), on_host, {.scalar_format = "uint16", .device = "cuda"});
    const Bytes on_gpu = Bytes(Bytes(kept).data(), 2 * count).on_gpu();
    for (const Bytes scalars : {on_host, on_gpu, Bytes(kept), Bytes(kept.slice(0, count / 2))}) {
      const codec::ScalarView view = api::view_scalars(entry().info(), scalars, "uint16");
      const core::Row row{.scalars = view, .known_lengths = api::known_lengths(scalars, view)};
      EXPECT_NEAR(cuda::sample_lengths(gpu(), {&row, 1}, {}, true).share_longer_than(2), 2 / 3.0,
                  0.1);
    }
  }
}

TEST_P(Pipeline, SegmentsOfAnyLength) {
  // 256 buckets: joined in two launches, in one, and not at all; the last segment full or short.
  for (const std::uint32_t length : {1, 2, 3, 7, 255, 256, 300}) {
    SCOPED_TRACE(length);
    expect_right(awkward_terms(), {.window = 9, .segment_length = length});
  }
  expect_right(random_terms(3), {.window = 16, .segment_length = 1});  // Three launches.
}

TEST_P(Pipeline, BucketsPersistAcrossChunks) {
  expect_right(awkward_terms(), {.window = 4, .max_chunk = 1});
  expect_right(awkward_terms(), {.window = 4, .first_chunk = 3, .max_chunk = 40});
  expect_right(random_terms(300, Distribution::kEqual), {.max_chunk = 129});
}

TEST_P(Pipeline, WindowsInSeveralPasses) {
  for (const int windows : {1, 7, 31}) {
    SCOPED_TRACE(windows);
    expect_right(awkward_terms(), {.window = 8, .sets_per_pass = windows, .max_chunk = 50});
  }
}

TEST_P(Pipeline, PairsAddedInAffineCoordinates) {
  if (!plan::has_pair_sums(entry().info(), entry().info().native_form)) {
    EXPECT_TRUE(throws("has no method 'affine'", [] {
      expect_right(awkward_terms(), plan::Overrides{.gpu_method = plan::GpuMethod::kAffine});
    }));
    return;
  }
  for (const std::uint32_t slices : {1, 7, 40}) {
    SCOPED_TRACE(slices);
    const plan::Overrides plan{.window = 4,
                               .max_chunk = 60,
                               .slices = slices,
                               .form = math::Form::kWeierstrass,
                               .gpu_method = plan::GpuMethod::kAffine};
    if (slices > 1) expect_right(awkward_terms(), plan);
    expect_right({distinct_logs(900), std::vector(900, Scalar{5})}, plan);
  }
}

TEST_P(Pipeline, ClassesOfRowsReturnToTheirPlaces) {
  const Terms terms = random_terms(80);
  std::vector<core::Row> rows;
  std::vector<math::RawPoint> expected;
  for (const std::size_t length : {2, 60, 0, 1, 2, 7, 2, 33, 2, 2, 8, 2}) {
    const auto scalars = std::span(terms.scalars).subspan(rows.size(), length);
    rows.push_back({view(scalars), 12 - rows.size()});
    expected.push_back(oracle().sum(std::span(terms.logs).subspan(rows.back().offset), scalars));
  }
  for (const bool streams : {false, true}) {
    const plan::Overrides plan{.streams_bases = streams, .cuts_into_classes = true};
    EXPECT_EQ(table(oracle().points(terms.logs), {.points = streams ? 1 : 4}, plan)
                  .msm(rows, settings_for(plan)),
              expected);
  }
}

TEST_P(Pipeline, SeveralThreadsFinishALargeBatch) {
  const std::vector<std::int64_t> logs = distinct_logs(600);
  const Scalar one{1};
  std::vector<core::Row> rows;
  while (rows.size() < logs.size()) rows.push_back({view(std::span(&one, 1)), rows.size()});
  const std::vector<std::uint8_t> points = oracle().points(logs);
  core::Settings settings = settings_for({});
  settings.threads = 3;
  std::vector<std::uint8_t> sums;
  for (const math::RawPoint& sum : table(points, {}).msm(rows, settings)) {
    sums.insert(sums.end(), sum.begin(), sum.end());
  }
  EXPECT_EQ(sums, points);
}

TEST_P(Pipeline, RandomPlansOnCollidingPoints) {
  std::mt19937 random(2);
  const auto up_to = [&](std::uint32_t limit) {
    return 1 + static_cast<std::uint32_t>(random() % limit);
  };
  for (int round = 0; round < 20; ++round) {
    SCOPED_TRACE(round);
    Terms terms = random_terms(up_to(200), static_cast<Distribution>(round % 3));
    for (std::int64_t& log : terms.logs) log = std::int64_t{up_to(7)} - 4;
    expect_right(terms, {.window = static_cast<int>(1 + up_to(7)),
                         .sets_per_pass = static_cast<int>(20 + up_to(100)),
                         .first_chunk = up_to(100),
                         .max_chunk = 20 + up_to(100),
                         .slices = up_to(1000),
                         .segment_length = up_to(20),
                         .glv = up_to(2) == 1,
                         .sorts_by_counting = up_to(2) == 1});
  }
}

TEST_P(Pipeline, RandomPlansForTablesAndBatches) {
  std::mt19937 random(3);
  const auto up_to = [&](std::uint32_t limit) {
    return 1 + static_cast<std::uint32_t>(random() % limit);
  };
  const Terms terms = awkward_terms();
  const auto points = oracle().points(terms.logs);
  for (int round = 0; round < 18; ++round) {
    SCOPED_TRACE(round);
    const plan::Overrides plan{
        .window = static_cast<int>(3 + up_to(6)),
        .sets_per_pass = round % 4 == 0 ? static_cast<int>(2 + up_to(20)) : 0,
        .rows_per_pass = up_to(15),
        .first_chunk = up_to(100),
        .max_chunk = 30 + up_to(300),
        .slices = up_to(1000),
        .segment_length = up_to(30),
        .form = round % 2 == 0 ? math::Form::kWeierstrass : math::Form::kEdwards,
        .glv = up_to(2) == 1,
        .sorts_by_counting = up_to(2) == 1};
    const plan::TableRequest request =
        round % 3 == 0 ? plan::TableRequest{plan::TableRequest::Kind::kBucketSet}
                       : plan::TableRequest{.points = static_cast<int>(up_to(8))};
    std::vector<core::Row> rows;
    std::vector<math::RawPoint> expected;
    for (std::uint32_t count = up_to(14); rows.size() < count;) {
      const auto scalars = std::span(terms.scalars).subspan(up_to(40), up_to(41) - 1);
      rows.push_back({view(scalars), up_to(40)});
      expected.push_back(oracle().sum(std::span(terms.logs).subspan(rows.back().offset), scalars));
    }
    EXPECT_EQ(table(points, request, plan).msm(rows, settings_for(plan)), expected);
  }
}

}  // namespace
}  // namespace warpmsm::testing
