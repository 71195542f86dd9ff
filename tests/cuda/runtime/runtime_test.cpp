// How the library chooses a GPU, and shares it with its caller.
#include "cuda/runtime/runtime.hpp"

#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

using Runtime = MsmFixture;
WARPMSM_ON_TYPICAL_GROUPS(Runtime);

TEST_P(Runtime, AutoTakesTheGpuOnceItPays) {
  for (const std::size_t count : {plan::kMinTermsForGpu - 1, plan::kMinTermsForGpu}) {
    const Terms terms = random_terms(count);
    EXPECT_EQ(Bases(group(), oracle().points(terms.logs)).device(),
              count < plan::kMinTermsForGpu ? "cpu" : "cuda:0");
    expect_right(terms, Options{});
  }
}

TEST_P(Runtime, CudaMeansTheCurrentGpu) {
  const cuda::DeviceGuard guard(static_cast<int>(devices().size()) - 1);
  EXPECT_EQ(Bases(group(), Bytes(), options()).device(), devices().back());
}

TEST_P(Runtime, EveryGpuWorksAndTheCurrentOneStays) {
  std::vector<std::string> choices = devices();
  std::string all;
  for (const std::string& device : choices) all.append(",").append(device);
  choices.push_back(all.substr(1));
  const Terms terms = random_terms(5);
  auto bad = oracle().points(terms.logs);
  bad.back() ^= 1;
  for (const std::string& device : choices) {
    expect_right(terms, Options{.device = device});
    release_memory();
    EXPECT_TRUE(throws("index 4 ", [&] { return Bases(group(), bad, {.device = device}); }));
    EXPECT_THROW(msm(group(), bad, raw(terms.scalars), {.device = device, .memory_limit = 1}),
                 OutOfMemory);
    EXPECT_EQ(cuda::current_device(), 0);
  }
}

TEST_P(Runtime, AGpuThatIsNotThereIsNamed) {
  EXPECT_TRUE(throws<DeviceError>("there is no cuda:64",
                                  [] { msm(group(), Bytes(), Bytes(), {.device = "cuda:64"}); }));
}

TEST_P(Runtime, AFailedAllocationLeavesTheGpuUsable) {
  EXPECT_TRUE(throws<OutOfMemory>("allocate 1125899906842624 bytes",
                                  [] { cuda::allocate(std::size_t{1} << 50); }));
  expect_right(random_terms(5));

  void* memory = nullptr;  // The caller's own failure, which it has not cleared.
  ASSERT_EQ(cudaMalloc(&memory, std::size_t{1} << 50), cudaErrorMemoryAllocation);
  expect_right(random_terms(5));
}

TEST_P(Runtime, EveryStageIsTimed) {
  const Terms terms = random_terms(5);
  const auto points = oracle().points(terms.logs);
  core::StageTimes times;
  EXPECT_EQ(backend()->msm({view(points)}, {view(terms.scalars)}, {.stage_times = &times}),
            oracle().sum(terms.logs, terms.scalars));
  for (const char* stage :
       {"upload", "import", "clear", "digits", "sort", "accumulate", "merge", "reduce", "finish"}) {
    EXPECT_TRUE(times.contains(stage)) << stage;
  }
}

}  // namespace
}  // namespace warpmsm::testing
