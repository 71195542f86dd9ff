#include "cuda/bases/gpu_subset_sums.hpp"

#include "cuda/bases/importer.hpp"
#include "support/msm_fixture.hpp"
#include "support/subset_cases.hpp"

namespace warpmsm::testing {
namespace {

using GpuSubsets = MsmFixture;

TEST_P(GpuSubsets, HaveTheRightSumsForAnyPointsOfTheCurve) {
  constexpr std::size_t kPoints = 123;
  const math::Form form = entry().info().native_form;
  const cuda::GpuGroup gpu{entry().group, form, entry().kernels(form), cuda::Device::get({})};
  const SubsetCase known(entry().group, kPoints);
  const plan::MethodChoice choice{
      plan::gpu_method(usual_method()).value_or(plan::GpuMethod::kInteger)};
  // A chunk of whole blocks leaves each point its own word of the random stream.
  for (const auto& [window, chunk, slices] :
       {std::tuple{2, 123U, 7U}, {5, 40U, 130U}, {9, 123U, 300U}}) {
    const cuda::LockedDevice locked(*gpu.device);
    const auto scratch = locked.carve_scratch(
        plan::ImportScratchShape{.chunk_points = kPoints,
                                 .encoded_bytes = entry().info().raw_point_bytes(),
                                 .decoded_bytes = gpu.stored_bytes(),
                                 .subsets = {{window}, gpu.sum_bytes(), chunk, slices}});
    cuda::Importer importer(gpu, {view(known.points)}, locked, scratch.decode, std::nullopt, {});
    locked.copy_after_compute();
    importer.upload(0, kPoints);
    locked.compute_after_copies();
    importer.decode(scratch.decoded);

    // NOLINTNEXTLINE(*-optional-access)
    cuda::SubsetSums subsets(gpu, scratch.subsets.value(), choice, known.random,
                             locked.compute_stream());
    subsets.add(scratch.decoded, kPoints, 1);
    std::vector<std::byte> sums(plan::kSubsets * gpu.sum_bytes());
    subsets.download(sums.data());
    cuda::synchronize(locked.compute_stream());
    EXPECT_EQ(gpu.finish(sums, 1, 0), known.sums) << "window " << window;
  }
}

WARPMSM_ON_GROUPS(GpuSubsets, MsmFixture::with_cofactor(MsmFixture::typical_groups({"ed25519"})));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(GpuSubsets);

}  // namespace
}  // namespace warpmsm::testing
