// The C++ API's own checks and values, and the host back ends' size thresholds.
#include <filesystem>
#include <fstream>
#include <limits>

#include "plan/cpu/cpu_planner.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class Api : public MsmFixture {
 protected:
  static Point multiple(std::int64_t log) {
    return Point::from_bytes(group(), oracle().points(std::vector{log}));
  }

  std::vector<std::uint8_t> points_ = oracle().points(distinct_logs(40));
  std::vector<std::uint8_t> scalars_ = raw(random_scalars(oracle(), 40));
};
WARPMSM_ON_TYPICAL_GROUPS(Api);
class ApiRanges : public Api {};
WARPMSM_ON_FEW_GROUPS(ApiRanges);

TEST_P(ApiRanges, BothSidesOfEveryThreshold) {
  auto sizes = around_thresholds(4096, [](std::size_t terms) {
    const plan::CpuPlan plan =
        plan::plan_cpu(entry().info(), {terms, 1, entry().info().native_form}, {2}, {});
    return std::vector<std::uint64_t>{plan.recoding.window + 0U, plan.threads + 0U,
                                      static_cast<unsigned>(plan.method), plan.glv ? 1U : 0U,
                                      terms > 1024 ? 1U : 0U};  // A second range to import.
  });
  EXPECT_GE(sizes.size(), 10);
  if (options().device == "cpu") sizes.insert(sizes.end(), {4096, 4097});  // And to decode.
  Options settings = options();
  settings.threads = 2;
  for (const std::size_t size : sizes) expect_right(random_terms(size), settings);
}

TEST_P(Api, LengthsMustAgree) {
  const Bases bases(group(), points_, options());
  const int size = entry().info().scalar_bytes;
  scalars_.resize(scalars_.size() - size);
  EXPECT_TRUE(throws("40 points but 39 scalars", [&] { msm(group(), points_, scalars_); }));
  EXPECT_TRUE(throws("39 scalars at offset 2", [&] { bases.msm(scalars_, 2); }));
  EXPECT_TRUE(
      throws("40 bases", [&] { bases.msm(scalars_, std::numeric_limits<std::size_t>::max()); }));
  EXPECT_TRUE(throws("not a multiple of " + std::to_string(size),
                     [&] { bases.msm({scalars_.data(), 33}); }));
  EXPECT_TRUE(throws("scalars are null", [&] { bases.msm(Bytes(nullptr, size)); }));
  points_.pop_back();
  EXPECT_TRUE(throws("the points have a length of", [&] { msm(group(), points_, scalars_); }));
}

TEST_P(Api, BadOptionsAreNamed) {
  const std::vector<std::pair<Options, std::string>> cases{
      {{.point_format = "little_endian"},
       "unknown point format 'little_endian': expected one of raw"},
      {{.scalar_format = "RAW"}, "unknown scalar format 'RAW'"},
      {{.device = "gpu"}, "unknown device 'gpu'"},
      {{.device = "cuda:"}, "unknown device 'cuda:'"},
      {{.device = "cuda:-1"}, "unknown device"},
      {{.device = "cuda:1x"}, "unknown device"},
      {{.device = "cuda:99999999999"}, "unknown device"},
      {{.device = "cuda:0,cpu"}, "a list of devices takes only cuda:N, not 'cpu'"},
      {{.device = "cuda:0,"}, "a list of devices takes only cuda:N, not ''"},
      {{.device = "cuda:1,cuda:1"}, "cuda:1 is listed twice"},
      {{.validate = "yes"}, "unknown validation 'yes'"},
      {{.threads = -1}, "threads must be positive"},
      {{.window = 1}, "window must be from 2 to 24, not 1"},
      {{.window = 25}, "not 25"},
      {{.precompute = 0}, "precompute"},
      {{.precompute = "all"}, "precompute"},
  };
  for (const auto& bad : cases) {
    EXPECT_TRUE(throws(bad.second, [&] { msm(group(), points_, scalars_, bad.first); }));
    EXPECT_TRUE(throws(bad.second, [&] { return Bases(group(), points_, bad.first); }));
  }
  EXPECT_TRUE(throws("unknown group 'bn128'", [&] { msm("bn128", points_, scalars_); }));
}

TEST_P(Api, OnlyTheConstructorBuildsTables) {
  EXPECT_TRUE(
      throws("msm builds no table", [&] { msm(group(), points_, scalars_, {.precompute = 2}); }));
  EXPECT_TRUE(
      throws("row_length is only", [&] { msm(group(), points_, scalars_, {.row_length = 2}); }));
  EXPECT_TRUE(throws("load builds no table", [] { Bases::load("table", {.precompute = "auto"}); }));
  EXPECT_TRUE(throws("no point format", [] { Bases::load("table", {.point_format = "raw"}); }));
}

TEST_P(Api, WithNoGpuAutoFallsBackAndCudaDoesNot) {
  EXPECT_TRUE(devices().empty());
  EXPECT_EQ(Bases(group(), points_).device(), "cpu");
  for (const char* device : {"cuda", "cuda:0"}) {
    EXPECT_TRUE(throws<DeviceError>("no GPU can be used: ",
                                    [&] { msm(group(), Bytes(), Bytes(), {.device = device}); }));
  }
  EXPECT_TRUE(throws<DeviceError>("no GPU can be used: ",
                                  [&] { msm(group(), points_, Bytes(scalars_).on_gpu()); }));
}

TEST_P(Api, BasesTakeTheirScalarFormatFromTheOptions) {
  Options settings = options();
  settings.scalar_format = "big_endian";
  const Bases bases(group(), multiple(5).to_bytes(), settings);
  EXPECT_EQ(bases.device(), settings.device);
  const auto three = raw({{3}});
  EXPECT_EQ(bases.msm(std::vector(three.rbegin(), three.rend())), multiple(15));
  EXPECT_EQ(bases.msm(three, 0, "raw"), multiple(15));
}

TEST_P(Api, PointsAdd) {
  EXPECT_EQ(multiple(2) + multiple(3), multiple(5));
  EXPECT_EQ(multiple(2) + multiple(2), multiple(4));
  EXPECT_EQ(multiple(0) + multiple(2), multiple(2));
  EXPECT_NE(multiple(2), multiple(-2));
  EXPECT_EQ(Point::from_bytes(group(), Bytes::strided(points_.data(), 1, 999)),
            multiple(distinct_logs(1)[0]));
  EXPECT_TRUE((multiple(2) + multiple(-2)).is_identity());
}

TEST(PointSet, SlicesOutliveTheSet) {
  const auto path = std::filesystem::path(::testing::TempDir()) / "warpmsm_setup.txt";
  std::ofstream(path) << "2\n0\n" << std::string(96, '1') << '\n' << std::string(96, '2') << '\n';
  const PointSet second = io::read_kzg_setup(path).slice(1, 1);
  std::filesystem::remove(path);

  ASSERT_EQ(second.size(), 1);
  EXPECT_EQ(second.bytes().data()[47], 0x22);
  EXPECT_TRUE(throws("do not fit in a set of 1", [&] { second.slice(1, 1); }));
  EXPECT_THROW(io::read_kzg_setup(path), std::filesystem::filesystem_error);
  for (const std::string& group : groups()) {
    EXPECT_TRUE(throws(group == second.group() ? "has the format" : "belongs to bls12_381_g1",
                       [&] { return Bases(group, second, {.point_format = "raw"}); }));
  }
}

}  // namespace
}  // namespace warpmsm::testing
