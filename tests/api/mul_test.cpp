// Every back end gives the right products, by each method.
#include "api/input/arguments.hpp"
#include "core/sharded.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class Mul : public MsmFixture {
 protected:
  static std::vector<std::uint8_t> expected(const Terms& terms) {
    std::vector<std::uint8_t> all;
    for (std::size_t i = 0; i < std::max(terms.logs.size(), terms.scalars.size()); ++i) {
      const auto product = oracle().sum({&terms.logs[i % terms.logs.size()], 1},
                                        {&terms.scalars[i % terms.scalars.size()], 1});
      all.insert(all.end(), product.begin(), product.end());
    }
    return all;
  }

  static std::vector<std::uint8_t> products(const Terms& terms, const plan::Overrides& overrides,
                                            const core::Backend& device = *backend(),
                                            const std::optional<math::Chain>& chain = {}) {
    const auto points = oracle().points(terms.logs);
    const std::size_t count = std::max(terms.logs.size(), terms.scalars.size());
    std::vector<std::uint8_t> all(count * entry().info().raw_point_bytes());
    device.mul({{view(points)}, view(terms.scalars), count, all.data(), chain},
               {.threads = 2, .overrides = overrides});
    return all;
  }

  static std::vector<Scalar> edge_scalars() {
    const Scalar r = oracle().order();
    const Scalar one{1};
    return {{}, one, {2}, r - one, r + one, r >> 1, Scalar{} - one, random_scalars(oracle(), 1)[0]};
  }
};
WARPMSM_ON_EVERY_GROUP(Mul);

TEST_P(Mul, ManyByOne) {
  const std::vector<Scalar> scalars = edge_scalars();
  for (const Scalar& scalar : {scalars[0], scalars[3], scalars.back()}) {
    const Terms terms{{3, 0, -7}, {scalar}};
    EXPECT_EQ(mul(group(), oracle().points(terms.logs), raw(terms.scalars), mul_options()),
              expected(terms));
  }
}

TEST_P(Mul, PairwiseInChunks) {
  const Terms terms{{1, 5, -5, 9, 4, 0, 2, 3}, edge_scalars()};
  EXPECT_EQ(products(terms, {.max_chunk = 5}), expected(terms));
}

TEST_P(Mul, OneByManyWithAndWithoutATable) {
  const Terms terms{{11}, edge_scalars()};
  const auto answers = expected(terms);
  EXPECT_EQ(products(terms, {}), answers);
  EXPECT_EQ(products(terms, {.window = 4, .max_chunk = 5}), answers);
}

using MulInDepth = Mul;
WARPMSM_ON_GROUPS(MulInDepth, MsmFixture::typical_groups({"jubjub"}));

TEST_P(MulInDepth, MachineIntegersAndTheIdentity) {
  const std::vector<std::int64_t> values{0, -1, INT32_MIN, INT32_MAX, 6};
  const std::vector<std::int32_t> narrow(values.begin(), values.end());
  const Bytes scalars(narrow.data(), 4 * narrow.size());
  for (const std::int64_t log : {0, 1}) {
    const auto point = oracle().points({&log, 1});
    const auto answers = oracle().points(log == 0 ? std::vector<std::int64_t>(5) : values);
    for (const int window : {0, 2, 10}) {
      std::vector<std::uint8_t> all(answers.size());
      backend()->mul(
          {{view(point)}, api::view_scalars(entry().info(), scalars, "int32"), 5, all.data()},
          {.overrides = {.window = window}});
      EXPECT_EQ(all, answers) << window;
    }
  }
}

TEST_P(MulInDepth, EveryKindOfStep) {
  const bool is_edwards = entry().info().native_form == math::Form::kEdwards;
  math::Chain chain;
  std::uint32_t value = 0;
  // The first steps add P to -P, and then to itself.
  for (const math::Step step : std::vector<math::Step>{{1, 1},
                                                       {1, -1},
                                                       {2, 1},
                                                       {1, 1},
                                                       {2, 15},
                                                       {3, 0},
                                                       {3, -1},
                                                       {5, 0},
                                                       {5, 7},
                                                       {1, 0},
                                                       {2, 0}}) {
    if (step.base > 2 && !is_edwards) continue;
    chain.append(step);
    value = value * step.base + step.digit;
  }
  const Terms terms{{4, 0, -9}, {{value}}};
  EXPECT_EQ(products(terms, {}, *backend(), chain), expected(terms));
}

TEST_P(MulInDepth, ShardsSplitEachShape) {
  std::vector<std::unique_ptr<core::Backend>> backends(3);
  for (auto& shard : backends) shard = backend();
  const auto sharded = core::shard_over(entry().group, std::move(backends));
  for (const Terms& terms :
       {Terms{{1, 2, 3, 4}, {{7}}}, Terms{{3}, {{1}, {2}}}, Terms{{1, 2}, {{5}, {6}}}}) {
    std::optional<math::Chain> chain;
    if (terms.scalars.size() == 1) {
      chain = entry().group.chain(raw(terms.scalars).data(), {}, false);
    }
    EXPECT_EQ(products(terms, {}, *sharded, chain), expected(terms));
  }
}

TEST_P(MulInDepth, BadInputIsNamed) {
  auto points = oracle().points(distinct_logs(3));
  const auto one = raw({{1}});
  EXPECT_TRUE(mul(group(), Bytes(), one, mul_options()).empty());
  EXPECT_TRUE(mul(group(), oracle().points(distinct_logs(1)), Bytes(), mul_options()).empty());
  EXPECT_TRUE(throws("3 points but 2 scalars", [&] { mul(group(), points, raw({{1}, {2}})); }));
  EXPECT_TRUE(throws("mul takes no window", [&] { mul(group(), points, one, {.window = 5}); }));
  EXPECT_TRUE(
      throws("mul takes no method", [&] { mul(group(), points, one, {.method = "integer"}); }));
  EXPECT_TRUE(throws("mul builds no table", [&] { mul(group(), points, one, {.precompute = 2}); }));

  points[entry().info().raw_point_bytes()] ^= 1;
  EXPECT_TRUE(
      throws("index 1 is not on the curve", [&] { mul(group(), points, one, mul_options()); }));
  Options unchecked = mul_options();
  unchecked.validate = "none";
  if (unchecked.device == "cuda") {
    EXPECT_TRUE(
        throws<DeviceError>("validate=\"none\"", [&] { mul(group(), points, one, unchecked); }));
    return;
  }
  const auto results = mul(group(), points, one, unchecked);  // The bad one spoils no other.
  EXPECT_TRUE(
      std::equal(points.rbegin(), points.rbegin() + std::ssize(points) / 3, results.rbegin()));
}

}  // namespace
}  // namespace warpmsm::testing
