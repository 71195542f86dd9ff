// What the lanes do besides the buckets, on lists with the items that make them part ways.
#include <algorithm>
#include <numeric>
#include <set>

#include "api/input/arguments.hpp"
#include "host/cpu/decode_native.hpp"
#include "support/each_lane_set.hpp"
#include "support/msm_fixture.hpp"

#ifdef __x86_64__
#include "math/lanes/ifma_lanes.hpp"
#endif

namespace warpmsm::testing {
namespace {

class Lanes : public MsmFixture {
 protected:
  using ByteVector = std::vector<std::uint8_t>;

  /// Enough for a full eight and a ragged one, once the identity is left out.
  static std::vector<std::int64_t> logs() { return {3, -7, 0, 5, 5, -5, 11, 2, 1, 19, 23, 4, 6}; }

  static void expect_products(const Terms& terms, const plan::Overrides& overrides = {}) {
    const std::size_t count = std::max(terms.logs.size(), terms.scalars.size());
    ByteVector expected;
    for (std::size_t i = 0; i < count; ++i) {
      std::ranges::copy(oracle().sum({&terms.logs[i % terms.logs.size()], 1},
                                     {&terms.scalars[i % terms.scalars.size()], 1}),
                        std::back_inserter(expected));
    }
    const ByteVector points = oracle().points(terms.logs);
    const codec::ScalarView scalars = view(terms.scalars);
    std::optional<math::Chain> chain;
    if (scalars.size == 1) chain = entry().group.chain(scalars[0], scalars.format, false);
    with_each_cpu(group(), [&](const core::Backend& cpu) {
      ByteVector products(expected.size());
      cpu.mul({{view(points)}, scalars, count, products.data(), chain}, {1, overrides});
      EXPECT_EQ(products, expected);
    });
  }

  static auto reference() { return entry().open_reference(entry().group); }

  static ByteVector compressed(std::int64_t log) {
    return Point::from_bytes(group(), oracle().points({&log, 1})).to_bytes(kCompressed);
  }

  /// The points in the raw format, or else the message with which they are refused.
  static std::string decoded(const ByteVector& points, const Options& how,
                             const core::Backend& backend) {
    const codec::PointView given = api::view_points(entry().info(), points, how.point_format);
    ByteVector raw(given.size * entry().info().raw_point_bytes());
    try {
      backend.import({given, codec::validation(how.validate)}, {})
          ->export_points(0, given.size, raw.data());
      return {raw.begin(), raw.end()};
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  }

  static void expect_decoded_as_by_reference(const ByteVector& points, const Options& how) {
    const std::string expected = decoded(points, how, *reference());
    with_each_cpu(
        group(), [&](const core::Backend& cpu) { EXPECT_EQ(decoded(points, how, cpu), expected); });
  }

  static constexpr const char* kCompressed = "arkworks_compressed";
};
WARPMSM_ON_EVERY_GROUP(Lanes);

TEST_P(Lanes, ManyByOne) {
  expect_products({logs(), random_scalars(oracle(), 1)});
  expect_products({logs(), {Scalar{}}});
  expect_products({logs(), {oracle().order() - Scalar{1}}});
}

TEST_P(Lanes, PairwiseAndOneByMany) {
  const Scalar r = oracle().order();
  std::vector<Scalar> scalars{{}, {1}, {2}, r - Scalar{1}, r >> 1, (r >> 1) + Scalar{1}, {16}};
  std::ranges::copy(random_scalars(oracle(), 6), std::back_inserter(scalars));
  expect_products({logs(), scalars});
  expect_products({logs(), random_scalars(oracle(), logs().size(), Distribution::kShorts)});
  expect_products({{9}, scalars}, {.window = 4});
  expect_products({{0}, scalars}, {.window = 4});
}

TEST_P(Lanes, Decompressing) {
  ByteVector points;
  for (const std::int64_t log : logs())
    std::ranges::copy(compressed(log), std::back_inserter(points));
  const ByteVector raw = oracle().points(logs());
  with_each_cpu(group(), [&](const core::Backend& cpu) {
    EXPECT_EQ(decoded(points, {.point_format = kCompressed, .validate = "subgroup"}, cpu),
              std::string(raw.begin(), raw.end()));
  });
}

TEST_P(Lanes, ABadPointAmongGoodOnesIsNamed) {
  ByteVector points = oracle().points(logs());
  points[points.size() / logs().size() * 6] ^= 1;
  EXPECT_NE(decoded(points, {}, *reference()).find("index 6 "), std::string::npos);
  expect_decoded_as_by_reference(points, {});
}

TEST_P(Lanes, APointOutsideTheSubgroupAmongGoodOnesIsNamed) {
  ByteVector stray = compressed(3);
  const std::size_t middle = stray.size() / 2;
  // Half of all coordinates belong to a point of the curve, and few of those to the subgroup.
  do {
    ++stray[middle];
  } while (decoded(stray, {.point_format = kCompressed, .validate = "on_curve"}, *reference())
               .starts_with("the point"));
  ByteVector points;
  for (const std::int64_t log : {1, 2, 3, 4}) {
    std::ranges::copy(log == 3 ? stray : compressed(log), std::back_inserter(points));
  }
  const Options how{.point_format = kCompressed, .validate = "subgroup"};
  const bool is_whole_curve =
      std::set<std::string>{"bn254_g1", "grumpkin", "pallas", "vesta", "secp256k1"}.contains(
          group());
  EXPECT_EQ(decoded(points, how, *reference()).starts_with("the point at index 2 "),
            !is_whole_curve);
  expect_decoded_as_by_reference(points, how);
}

/// Whatever the lanes leave is done again without them, so a fault in them might only cost time.
TEST(LaneKernels, FinishOrdinaryPointsThemselves) {
  for_each_group([]<class G>(G) {
    const host::LaneKernels<G>& model = *host::KernelsOn<G, PortableLanes>::instance();
    const host::LaneKernels<G>* own = host::lane_kernels<G>();
    const core::Group& group = api::find_group(kGroupName<G>).group;
    const Oracle& oracle = Oracle::of(kGroupName<G>);
    const auto raw = oracle.points(distinct_logs(math::kLanes));
    const codec::PointFormat format = codec::point_format(group.info(), "arkworks_compressed");
    std::vector<std::uint8_t> packed(math::kLanes * format.bytes);
    host::Items items;
    std::iota(items.begin(), items.end(), 0);
    math::Eight<math::Chain> chains;
    const std::vector<Scalar> scalars = random_scalars(oracle, math::kLanes);
    for (const std::size_t i : items) {
      group.recode(
          {&raw[i * group.info().raw_point_bytes()], 1, codec::point_format(group.info(), "raw")},
          codec::Validation::kNone, format, &packed[i * format.bytes]);
      plan::append_regular_chain<G>(math::convert<plan::ScalarOf<G>>(scalars[i]), 0, chains[i]);
    }

    for (const host::LaneKernels<G>* lanes : {&model, own}) {
      if (lanes == nullptr) continue;
      math::Eight<host::DecodedPoint<G>> points;
      math::Eight<typename host::ChainForm<G>::Point> products;
      EXPECT_EQ(host::decode_in_lanes(*lanes, {packed.data(), math::kLanes, format}, nullptr,
                                      points.data()),
                std::vector(math::kLanes, true));
      const auto from = host::pick(std::as_const(points).data(), items);
      EXPECT_TRUE(lanes->are_in_subgroup(from));
      EXPECT_NO_THROW(lanes->run_chain(chains[0], from, host::pick(products.data(), items)));
      EXPECT_NO_THROW(lanes->run_chains(chains, from, host::pick(products.data(), items)));
      const auto table = plan::Recoding::signed_digits(group.info(), 16, 2);
      const auto bases = host::to_batch_form<G>({points.begin(), points.end()}, lanes, 1, {});
      std::vector<host::BatchPoint<G>> multiples(2 * math::kLanes);
      EXPECT_NO_THROW(lanes->write_multiples(table, host::pick(bases.data(), items),
                                             host::pick(multiples.data(), items, 2)));
    }
  });
}

#ifdef __x86_64__
/// The variable is read once, so each case takes a new process.
TEST(LaneKernels, TheUserCanTurnThemOff) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto count_groups_with_lanes = [](const char* no_ifma) {
    setenv("WARPMSM_NO_IFMA", no_ifma, 1);  // NOLINT(concurrency-mt-unsafe)
    int count = 0;
    for_each_group([&]<class G>(G) { count += host::lane_kernels<G>() != nullptr ? 1 : 0; });
    std::_Exit(count);
  };
  const int usual = math::IfmaLanes::is_supported() ? static_cast<int>(groups().size()) : 0;
  EXPECT_EXIT(count_groups_with_lanes(""), ::testing::ExitedWithCode(usual), "");
  EXPECT_EXIT(count_groups_with_lanes("1"), ::testing::ExitedWithCode(0), "");
}
#endif

}  // namespace
}  // namespace warpmsm::testing
