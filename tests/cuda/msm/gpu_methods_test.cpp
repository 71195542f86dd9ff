// Each way of adding points into buckets, forced on every group.
#include "cuda/gpu_group.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class GpuMethods : public MsmFixture {
 protected:
  static std::vector<plan::GpuMethod> methods() {
    const math::Form form = entry().info().native_form;
    std::vector all{plan::GpuMethod::kInteger};
    if (plan::has_pair_sums(entry().info(), form)) all.push_back(plan::GpuMethod::kAffine);
    if (entry().kernels(form).tensor.resident_blocks() > 0) all.push_back(plan::GpuMethod::kTensor);
    return all;
  }

  /// A method that failed its self-test would only have been replaced.
  void TearDown() override { EXPECT_EQ(warnings().size(), earlier_warnings_); }

  std::size_t earlier_warnings_ = warnings().size();
};
WARPMSM_ON_EVERY_GROUP(GpuMethods);

TEST_P(GpuMethods, AwkwardTermsByEachSortWithAndWithoutGlv) {
  for (const plan::GpuMethod method : methods()) {
    for (const bool glv : {false, true}) {
      SCOPED_TRACE(::testing::Message() << static_cast<int>(method) << ", GLV " << glv);
      expect_right(awkward_terms(),
                   {.window = 5,
                    .first_chunk = 30,
                    .slices = 45,
                    .segment_length = 3,
                    .gpu_method = method,
                    .glv = glv,
                    .sorts_by_counting = glv == (method == plan::GpuMethod::kTensor)});
    }
  }
}

TEST_P(GpuMethods, ABatchOnEachKindOfTable) {
  const Terms terms = awkward_terms();
  const auto points = oracle().points(terms.logs);
  const auto some = std::span(terms.scalars).subspan(5, 20);
  const std::vector<core::Row> rows{{view(terms.scalars)}, {view(some), 9}};
  const core::Sums expected{oracle().sum(terms.logs, terms.scalars),
                            oracle().sum(std::span(terms.logs).subspan(9), some)};
  for (const plan::GpuMethod method : methods()) {
    SCOPED_TRACE(static_cast<int>(method));
    const plan::Overrides plan{.window = 6, .slices = 70, .gpu_method = method};
    for (const plan::TableRequest request :
         {plan::TableRequest{.points = 3}, {plan::TableRequest::Kind::kBucketSet}}) {
      EXPECT_EQ(table(points, request, plan).msm(rows, settings_for(plan)), expected);
    }
  }
}

}  // namespace
}  // namespace warpmsm::testing
