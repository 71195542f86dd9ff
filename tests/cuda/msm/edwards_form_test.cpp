// On a GPU, BLS12-377's bases take the Edwards form, which cannot handle every point outside the
// subgroup. The scalars here are small, since negating one would change the sum of such points.
#include <optional>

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

  static constexpr const char* kCause = "is not in the prime-order subgroup of bls12_377_g1";

  static Form form_of(const core::Table& table) {
    const std::size_t each = table.gpu_bytes() / table.stored_points();
    return each >= entry().info().stored_bytes(Form::kEdwards) ? Form::kEdwards
                                                               : Form::kWeierstrass;
  }

  static Options vouching(int points) {
    Options settings = options();
    settings.validate = "on_curve";
    settings.window = 8;
    settings.precompute = points;
    return settings;
  }

  static Point of_order_two(const Int& x) {
    return Point::from_bytes(group(), std::vector{x, Int{}}, "raw", "on_curve");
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

TEST_P(EdwardsForm, IsTakenWithOrWithoutATable) {
  const Terms terms = awkward_terms();
  for (const int points : {1, 4}) {
    const core::Table bases = table(oracle().points(terms.logs), {.points = points});
    EXPECT_EQ(sum(bases, terms.scalars), oracle().sum(terms.logs, terms.scalars));
    EXPECT_EQ(form_of(bases), Form::kEdwards);
  }
}

TEST_P(EdwardsForm, RefusesAPointWithNoImage) {
  for (const Int& x : {kP - Int{1}, kP - kBeta}) {
    for (const int points : {1, 4}) {
      const auto bases = joined({multiple(2), of_order_two(x), multiple(5)});
      EXPECT_TRUE(throws(kCause, [&] { Bases(group(), bases, vouching(points)); }));
    }
  }
}

/// The bases differ by a point of order 2.
TEST_P(EdwardsForm, RefusesASumThatDefeatsItAndServesTheNext) {
  const auto ones = raw({{1}, {1}});
  const std::vector<int> indices{1, 0};
  for (const int points : {1, 4}) {
    const Bases bases(group(), joined({multiple(1), multiple(1) + of_order_two(kP - kBeta)}),
                      vouching(points));
    EXPECT_TRUE(throws(kCause, [&] { bases.msm(ones); }));
    EXPECT_TRUE(throws(kCause, [&] { bases.msm_batch({raw({{7}}), ones}); }));
    EXPECT_TRUE(throws(kCause, [&] { bases.submit_indexed(std::nullopt, indices).result(); }));
    EXPECT_EQ(bases.msm(raw({{7}, {0}})), multiple(7));
  }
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
