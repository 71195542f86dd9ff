// On a GPU, BLS12-377's bases take the Edwards form, and leave it for points that it cannot handle.
// Those lie outside the subgroup, so the scalars here are small: negating one would change the sum.
#include <future>
#include <optional>

#include "cuda/runtime/device.hpp"
#include "math/groups/all_groups.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

using math::Form;
using Int = math::Integer<12>;

class EdwardsForm : public MsmFixture {
 protected:
  static constexpr Int kP = math::bls12_377_g1::Base::kModulus;
  /// A cube root of one, so that x = -kBeta has y = 0.
  static constexpr Int kBeta = math::from_hex<12>(
      "9b3af05dd14f6ec619aaf7d34594aabc5ed1347970dec00452217cc900000008508c00000000001");

  static Form form_of(const core::Table& table) {
    const std::size_t each = table.gpu_bytes() / table.stored_points();
    return each >= entry().info().stored_bytes(Form::kEdwards) ? Form::kEdwards
                                                               : Form::kWeierstrass;
  }

  /// Bases whose first two differ by a point of order 2, so that adding those two fails.
  static std::vector<std::uint8_t> awkward_bases(std::size_t count) {
    std::vector<std::uint8_t> points = oracle().points(distinct_logs(count));
    std::ranges::copy(joined({multiple(1), multiple(1) + of_order_two(kP - kBeta)}),
                      points.begin());
    return points;
  }

  static Point failing_sum() { return multiple(2) + of_order_two(kP - kBeta); }

  static Point of_order_two(const Int& x) {
    return Point::from_bytes(group(), std::vector{x, Int{}});
  }
  static Point multiple(std::int64_t log) {
    return Point::from_bytes(group(), oracle().points(std::vector{log}));
  }

  static std::vector<std::uint8_t> joined(const std::vector<Point>& points) {
    std::vector<std::uint8_t> bytes;
    for (const Point& point : points) {
      for (const std::uint8_t byte : point.to_bytes()) bytes.push_back(byte);
    }
    return bytes;
  }
};

TEST_P(EdwardsForm, AFailedSumWithIndicesIsRepeated) {
  const std::vector<int> indices{1, 0};
  const Bases bases(group(), awkward_bases(9), options());
  EXPECT_EQ(bases.submit_indexed(std::nullopt, indices).result(), failing_sum());
  EXPECT_EQ(bases.msm_indexed(std::nullopt, indices), failing_sum());
}

TEST_P(EdwardsForm, IsTakenWithOrWithoutATable) {
  const Terms terms = awkward_terms();
  for (const int points : {1, 4}) {
    const core::Table bases = table(oracle().points(terms.logs), {.points = points});
    EXPECT_EQ(sum(bases, terms.scalars), oracle().sum(terms.logs, terms.scalars));
    EXPECT_EQ(form_of(bases), Form::kEdwards);
  }
}

TEST_P(EdwardsForm, APointWithNoImageKeepsXyzz) {
  for (const Int& x : {kP - Int{1}, kP - kBeta}) {
    for (const int points : {1, 4}) {
      const core::Table bases =
          table(joined({multiple(2), of_order_two(x), multiple(5)}), {.points = points});
      EXPECT_EQ(form_of(bases), Form::kWeierstrass);
      EXPECT_EQ(sum(bases, std::vector<Scalar>{{3}, {1}, {2}}),
                (multiple(16) + of_order_two(x)).to_bytes());
    }
  }
}

TEST_P(EdwardsForm, AFailedAdditionFallsBackToXyzz) {
  const Point twist = of_order_two(kP - kBeta);
  for (const int points : {1, 4}) {
    const plan::Overrides plan{.window = 8};
    const core::Table bases =
        table(joined({multiple(1), multiple(1) + twist}), {.points = points}, plan);
    EXPECT_EQ(sum(bases, std::vector<Scalar>{{7}, {0}}, plan), multiple(7).to_bytes());
    EXPECT_EQ(form_of(bases), Form::kEdwards);

    EXPECT_EQ(sum(bases, std::vector<Scalar>{{1}, {1}}, plan), (multiple(2) + twist).to_bytes());
    EXPECT_EQ(form_of(bases), Form::kWeierstrass);
    const std::vector<Scalar> wide{oracle().order() - Scalar{5}, {2}};  // Reads the whole table.
    EXPECT_EQ(sum(bases, wide, plan), multiple(-3).to_bytes());
  }
}

TEST_P(EdwardsForm, ThreadsFallBackTogether) {
  const Point twist = of_order_two(kP - kBeta);
  const core::Table bases =
      table(joined({multiple(1), multiple(1) + twist}), {plan::TableRequest::Kind::kBucketSet});
  const std::vector<Scalar> ones{{1}, {1}};
  std::vector<std::future<math::RawPoint>> sums(4);
  for (auto& sum : sums) {
    sum = std::async(std::launch::async, [&] { return bases.submit({view(ones)}, {}).get(); });
  }
  for (auto& sum : sums) EXPECT_EQ(sum.get(), (multiple(2) + twist).to_bytes());
}

TEST_P(EdwardsForm, TheNewBasesHaveAllTheMemoryOfTheOld) {
  constexpr std::size_t kBases = 2000;
  const std::vector<Scalar> ones{{1}, {1}};
  const core::Row row{view(ones)};
  const auto points = awkward_bases(kBases);
  const core::Settings settings{.memory_limit = 450'000};
  const core::Table bases(entry().info(), *backend(), view(points), codec::Validation::kOnCurve, {},
                          settings);
  EXPECT_EQ(bases.gpu_bytes(), kBases * entry().info().stored_bytes(Form::kEdwards));
  auto unread = bases.submit(row, settings);
  EXPECT_EQ(bases.msm({&row, 1}, settings).front(), failing_sum().to_bytes());
  EXPECT_EQ(bases.gpu_bytes(), kBases * entry().info().stored_bytes(Form::kWeierstrass));
  EXPECT_EQ(unread.get(), failing_sum().to_bytes());
}

TEST_P(EdwardsForm, FallsBackUnderAnyLimitThatHeldTheBases) {
  for (const std::size_t count : {100, 150, 200, 2000}) {
    const Bases bases(group(), awkward_bases(count), {.device = "cuda", .memory_limit = 55'000});
    EXPECT_EQ(bases.msm(raw({{1}, {1}})), failing_sum());
  }
}

TEST_P(EdwardsForm, AFailedFutureCanBeReadInsideAProgressCallback) {
  const auto ones = raw({{1}, {1}});
  const Terms terms = random_terms(3000);
  std::optional<Future> pending;
  std::vector<Point> read;
  const auto watch = [&](std::size_t done, std::size_t total) {
    if (!pending) return;
    // Only the reports between the first and the last come while the GPU is locked.
    if (done > 0 && done < total) read.push_back(pending->result());
  };
  const Bases bases(group(), awkward_bases(5), options());
  const Bases other(group(), oracle().points(terms.logs),
                    {.device = "cuda", .memory_limit = 60'000, .progress = watch});
  pending = bases.submit(ones);
  for (int call = 0; call < 1000 && read.empty(); ++call) {
    EXPECT_EQ(other.msm(raw(terms.scalars)).to_bytes(), oracle().sum(terms.logs, terms.scalars));
  }
  ASSERT_FALSE(read.empty());
  EXPECT_EQ(read.front(), failing_sum());
  EXPECT_EQ(bases.msm(ones), failing_sum());
}

TEST_P(EdwardsForm, AFailedFutureNeverWaitsForTheGpu) {
  const auto ones = raw({{1}, {1}});
  const Bases bases(group(), awkward_bases(5), options());
  const Future pending = bases.submit(ones);
  const std::lock_guard lock(cuda::Device::get({})->mutex);
  EXPECT_EQ(pending.result(), failing_sum());
}

TEST_P(EdwardsForm, ACancelledMoveIsFinishedByTheNextCall) {
  const std::vector<Scalar> ones{{1}, {1}};
  const core::Row row{view(ones)};
  const core::Table bases = table(awkward_bases(100), {.points = 4}, {.max_chunk = 10});
  EXPECT_EQ(bases.submit(row, {}).get(), failing_sum().to_bytes());

  int reports = 0;
  const util::ProgressCallback cancel = [&](std::size_t, std::size_t) {
    if (++reports > 1) throw std::range_error("cancelled");
  };
  util::ProgressTracker tracker(cancel, 2);
  std::this_thread::sleep_for(util::kProgressInterval);
  EXPECT_THROW(bases.msm({&row, 1}, {.progress = tracker.progress()}), std::range_error);
  EXPECT_EQ(bases.msm({&row, 1}, {}).front(), failing_sum().to_bytes());
  EXPECT_EQ(bases.gpu_bytes(), 400 * entry().info().stored_bytes(Form::kWeierstrass));
}

auto cases_with_the_form() {
  std::vector<std::string> names = groups();
  std::erase_if(names,
                [](const auto& name) { return !api::find_group(name).info().has_edwards_image; });
  return MsmFixture::cases(names);
}

INSTANTIATE_TEST_SUITE_P(, EdwardsForm, cases_with_the_form(), MsmFixture::case_name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(EdwardsForm);  // In a build without BLS12-377.

}  // namespace
}  // namespace warpmsm::testing
