// Every back end reads points, and names the first bad one. The Python tests check
// every format against an independent encoder.
#include <algorithm>
#include <type_traits>

#include "support/msm_fixture.hpp"
#include "warpmsm/interop.hpp"

namespace warpmsm::testing {
namespace {

class Points : public MsmFixture {
 protected:
  static std::size_t stride() { return codec::point_format(entry().info(), "raw").bytes; }

  static void expect_refused(Bytes points, const std::string& message) {
    const auto scalars = raw(random_scalars(oracle(), points.size() / stride()));
    EXPECT_TRUE(throws(message, [&] { msm(group(), points, scalars, options()); }));
    EXPECT_TRUE(throws(message, [&] { return Bases(group(), points, options()); }));
  }
};
WARPMSM_ON_TYPICAL_GROUPS(Points);

TEST_P(Points, TheFormatsThatAllGroupsHaveGiveTheSameSum) {
  const Terms terms = awkward_terms();
  const auto plain = oracle().points(terms.logs);
  Options settings = options();
  for (const char* format : {"montgomery", "arkworks_0_5", "arkworks_compressed"}) {
    std::vector<std::uint8_t> encoded;
    for (std::size_t at = 0; at < plain.size(); at += stride()) {
      const auto bytes = Point::from_bytes(group(), {&plain[at], stride()}).to_bytes(format);
      encoded.insert(encoded.end(), bytes.begin(), bytes.end());
    }
    settings.point_format = format;
    EXPECT_EQ(msm(group(), encoded, raw(terms.scalars), settings).to_bytes(),
              oracle().sum(terms.logs, terms.scalars));
  }
}

TEST_P(Points, TheFirstBadOneIsNamed) {
  auto points = oracle().points(distinct_logs(2100));
  points[2099 * stride()] ^= 1;
  expect_refused(points, "index 2099 is not on the curve");
  std::fill_n(&points[1031 * stride() - stride() / 2], stride() / 2, 0xff);
  expect_refused(points, "index 1030 has a coordinate out of range");
  points[stride() / 2] ^= 1;
  expect_refused(points, "index 0 is not on the curve");
  expect_right(random_terms(5));
}

TEST_P(Points, ABadOneIsNamedInAnyChunk) {
  auto points = oracle().points(distinct_logs(30));
  points[17 * stride()] ^= 1;
  points[29 * stride()] ^= 1;
  const auto scalars = random_scalars(oracle(), 30);
  const core::Settings settings{.overrides = {.max_chunk = 7}};
  EXPECT_TRUE(throws("index 17 ", [&] { table(points, {}, settings.overrides); }));
  EXPECT_TRUE(throws("index 17 ", [&] { table(points, {.points = 3}, settings.overrides); }));
  EXPECT_TRUE(
      throws("index 17 ", [&] { backend()->msm({view(points)}, {view(scalars)}, settings); }));
}

TEST_P(Points, WithoutValidationABadOneIsLetThrough) {
  Terms terms = random_terms(6);
  terms.scalars[2] = terms.scalars[3] = {};
  auto points = oracle().points(terms.logs);
  points[2 * stride()] ^= 1;
  std::fill_n(&points[3 * stride()], stride(), 0xff);
  Options settings = options();
  settings.validate = "none";
  EXPECT_EQ(msm(group(), points, raw(terms.scalars), settings).to_bytes(),
            oracle().sum(terms.logs, terms.scalars));
}

using Sums = MsmFixture;
WARPMSM_ON_TYPICAL_GROUPS(Sums);

static_assert(!std::is_trivially_copyable_v<Point>, "Bytes would take a list of them");

TEST_P(Sums, KeepTheirValuesWhenCopiedOrMadeAffine) {
  const auto logs = distinct_logs(1);
  const Point p = Point::from_bytes(group(), oracle().points(logs));
  std::vector<Point> sums{p + -p, p, p + p};
  sums.push_back(sums[2] + p);
  const std::vector<Point> copies = sums;
  std::vector<Point*> places(sums.size());
  std::ranges::transform(sums, places.begin(), [](Point& sum) { return &sum; });
  interop::make_affine(places.data(), places.size());
  for (std::uint32_t k = 0; k < sums.size(); ++k) {
    const auto expected = oracle().sum(logs, std::vector{Scalar{k}});
    EXPECT_EQ(sums[k].to_bytes(), expected);
    EXPECT_EQ(copies[k].to_bytes(), expected);
    EXPECT_EQ(copies[k], sums[k]);
    EXPECT_EQ(copies[k].x(), sums[k].x());
    EXPECT_EQ(copies[k].y(), sums[k].y());
  }
}

using Members = MsmFixture;
WARPMSM_ON_GROUPS(Members, MsmFixture::with_cofactor(MsmFixture::typical_groups()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Members);

TEST_P(Members, AreKnownOnlyIfAllThatTheyCameFromWasTested) {
  const auto points = oracle().points(distinct_logs(1));
  const auto scalars = raw({{3}});
  const Point generator = Point::generator(group());
  for (const std::string validate : {"subgroup", "on_curve", "none"}) {
    Options settings = options();
    settings.validate = validate;
    const Bases bases(group(), points, settings);
    const Point decoded = Point::from_bytes(group(), points, "raw", validate);
    for (const Point& point : {decoded, -decoded, decoded + generator, generator - decoded,
                               msm(group(), points, scalars, settings), bases.msm(scalars),
                               bases.submit(scalars).result()}) {
      EXPECT_EQ(point.is_known_member(), validate == "subgroup");
      EXPECT_TRUE(point.times(scalars).is_known_member());
    }
  }
}

}  // namespace
}  // namespace warpmsm::testing
