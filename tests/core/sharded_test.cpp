// Several back ends give the sums of one. Here all the shards share a device.
#include "core/sharded.hpp"

#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class Sharded : public MsmFixture {
 protected:
  static std::unique_ptr<core::Backend> shards(std::size_t count) {
    std::vector<std::unique_ptr<core::Backend>> backends;
    while (backends.size() < count) backends.push_back(backend());
    return core::shard_over(entry().group, std::move(backends));
  }
};
WARPMSM_ON_TYPICAL_GROUPS(Sharded);

TEST_P(Sharded, RowsCrossShardsAndShardsOutnumberBases) {
  for (const auto& [count, size] : {std::pair{2, 11}, {3, 11}, {8, 3}}) {
    const Terms terms = random_terms(size);
    const auto points = oracle().points(terms.logs);
    EXPECT_EQ(shards(count)->msm({view(points)}, {view(terms.scalars)}, {}),
              oracle().sum(terms.logs, terms.scalars));

    std::vector<core::Row> rows;
    std::vector<math::RawPoint> expected;
    for (const auto& [offset, length] :
         {std::pair{0, size}, {1, size - 2}, {2, 0}, {size - 1, 1}}) {
      const auto scalars = std::span(terms.scalars).first(length);
      rows.push_back({view(scalars), static_cast<std::size_t>(offset)});
      expected.push_back(oracle().sum(std::span(terms.logs).subspan(offset), scalars));
    }
    const core::Settings settings{.overrides = {.window = 6}};
    const core::Table built(entry().info(), *shards(count), view(points),
                            codec::Validation::kOnCurve, {.points = 3}, settings);
    EXPECT_EQ(built.msm(rows, settings), expected);
    EXPECT_EQ(built.submit(rows[1], settings).get(), expected[1]);

    std::vector<std::uint8_t> saved;
    built.export_points([&](auto piece) { saved.insert(saved.end(), piece.begin(), piece.end()); });
    const core::Table loaded(entry().info(), *shards(5 - count % 5),
                             {view(saved), codec::Validation::kOnCurve, built.recoding(), true},
                             {});
    EXPECT_EQ(loaded.msm(rows, settings), expected);
  }
}

TEST_P(Sharded, TheFirstBadPointOfAllIsNamed) {
  const Terms terms = random_terms(9);
  auto points = oracle().points(terms.logs);
  for (const int bad : {4, 8}) points[bad * entry().info().raw_point_bytes()] ^= 1;
  EXPECT_TRUE(
      throws("index 4 ", [&] { shards(3)->msm({view(points)}, {view(terms.scalars)}, {}); }));
  EXPECT_TRUE(throws("index 4 ", [&] { shards(3)->import({view(points)}, {}); }));
}

}  // namespace
}  // namespace warpmsm::testing
