// Tuning on a card. tests/plan/tuner_test.cpp tests what is chosen.
#include "api/tuning/card_stopwatch.hpp"
#include "api/tuning/tunings.hpp"
#include "io/tuning_file.hpp"
#include "support/msm_fixture.hpp"
#include "warpmsm/warpmsm.h"

namespace warpmsm::testing {
namespace {

class Tune : public MsmFixture {
 protected:
  ~Tune() override { api::keep_tuning(entry(), card_, {}); }

  cuda::Card card_ = cuda::start({});
};
WARPMSM_ON_GROUPS(Tune, std::vector{MsmFixture::typical_groups().front()});

TEST_P(Tune, FromCSavesWhatItChose) {
  std::array<char, 400> chosen{};
  ASSERT_EQ(warpmsm_tune(group().c_str(), 100, nullptr, chosen.data(), chosen.size(), nullptr),
            WARPMSM_OK);
  EXPECT_TRUE(std::string_view(chosen.data()).starts_with(group() + " affine_sizes="));
  const plan::Tuning in_force = api::tuning_for(entry(), card_);
  EXPECT_EQ(in_force.measured_terms, 64);
  EXPECT_EQ(io::read_tuning(io::tuning_path(), {warpmsm_version(), card_.model, group()}),
            in_force);
}

TEST_P(Tune, MovesTheSizeFromWhichAutoTakesTheGpu) {
  api::keep_tuning(entry(), card_, {.min_terms_for_gpu = 100});
  EXPECT_EQ(Bases(group(), oracle().points(distinct_logs(99))).device(), "cpu");
  EXPECT_EQ(Bases(group(), oracle().points(distinct_logs(100))).device(), "cuda:0");
}

TEST_P(Tune, TimesEachStageThatItCalibrates) {
  api::CardStopwatch stopwatch(entry(), card_, {});
  const auto stages =
      stopwatch.stages_on_gpu({100, entry().info().native_form, plan::GpuMethod::kInteger});
  EXPECT_GT(std::min({stages.sort, stages.accumulate, stages.reduce}), 0);
  EXPECT_LT(stages.sort + stages.accumulate + stages.reduce, stopwatch.elapsed());
}

}  // namespace
}  // namespace warpmsm::testing
