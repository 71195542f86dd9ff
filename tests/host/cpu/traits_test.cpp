// A curve gets only what it declares. Every group of the library has GLV, so this one is made up.
#include "core/group.hpp"
#include "host/cpu/cpu_msm.hpp"
#include "host/cpu/decode_native.hpp"
#include "math/groups/bn254.hpp"
#include "plan/scalars/group_chains.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

struct Bn254WithoutGlv : math::WeierstrassGroup {
  using Base = math::bn254_g1::Base;
  struct Scalar {
    static constexpr auto kModulus = math::bn254_g1::Scalar::kModulus;
  };
  static constexpr auto kB = math::bn254_g1::kB;
  static constexpr auto kGeneratorX = math::bn254_g1::kGeneratorX;
  static constexpr auto kGeneratorY = math::bn254_g1::kGeneratorY;
  static constexpr math::SubgroupTest kSubgroupTest = math::SubgroupTest::kNotNeeded;
};

struct ClaimsGlv : Bn254WithoutGlv {
  static constexpr bool kHasGlv = true;
};

static_assert(math::GroupTraits<Bn254WithoutGlv> && !math::GroupTraits<ClaimsGlv>);

TEST(Traits, ACurveWithoutGlvSumsAndMultiplies) {
  if (std::ranges::count(groups(), "bn254_g1") == 0) {
    GTEST_SKIP() << "bn254_g1 is not in this build";
  }
  using G = Bn254WithoutGlv;
  using F = host::FastField<G>;
  const auto raw = [](const math::Xyzz<F>& point) {
    return codec::PointCodec<G, F>::raw(point.to_affine());
  };
  const Oracle& oracle = Oracle::of("bn254_g1");
  math::GroupInfo info = api::find_group("bn254_g1").info();
  info.half_scalar_bits = 0;

  for (const std::size_t count : {1, 300}) {  // By Straus's method, and by buckets.
    const std::vector<std::int64_t> logs = distinct_logs(count);
    const std::vector<Scalar> scalars = random_scalars(oracle, count);
    const auto encoded = oracle.points(logs);
    const auto factors = oracle.raw(scalars);
    const auto points = host::decode_native<G>(
        info, {{encoded.data(), count, codec::point_format(info, "raw")}}, nullptr, 1, {});
    const codec::ScalarView view{factors.data(), count, codec::scalar_format(info, "raw")};
    EXPECT_EQ(raw(host::CpuMsm<G>(info, {}, nullptr)(points.data(), {view}, {})),
              oracle.sum(logs, scalars));

    const auto k = math::convert<plan::ScalarOf<G>>(scalars.front());
    math::Chain regular;
    plan::append_regular_chain<G>(k, 0, regular);
    for (const math::Chain& chain : {plan::chain_for<G>(k, false), regular}) {
      EXPECT_EQ(raw(math::run_chain<G>(chain, points.front())),
                oracle.sum(logs, std::span(scalars).first(1)));
    }
  }
}

}  // namespace
}  // namespace warpmsm::testing
