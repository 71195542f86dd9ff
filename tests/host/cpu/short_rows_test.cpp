// The short rows of a batch, which the CPU sums together.
#include <algorithm>
#include <random>

#include "host/cpu/decode_native.hpp"
#include "host/cpu/short_row_sums.hpp"
#include "support/each_lane_set.hpp"
#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

class ShortRows : public MsmFixture {
 protected:
  struct Row {
    std::size_t offset;
    std::vector<Scalar> scalars;
  };

  static void expect_sums(const std::vector<std::int64_t>& logs, const std::vector<Row>& rows,
                          const core::Settings& settings, plan::TableRequest request = {}) {
    std::vector<core::Row> batch;
    core::Sums expected;
    for (const auto& [offset, scalars] : rows) {
      batch.push_back({view(scalars), offset});
      expected.push_back(oracle().sum(std::span(logs).subspan(offset, scalars.size()), scalars));
    }
    const auto points = oracle().points(logs);
    with_each_cpu(group(), [&](const core::Backend& cpu) {
      const core::Table bases(entry().info(), cpu, view(points), codec::Validation::kOnCurve,
                              request, {});
      EXPECT_EQ(bases.msm(batch, settings), expected);
    });
  }

  /// Rows of up to `longest` terms, with scalars of every kind, some of which cancel.
  static std::vector<Row> mixed_rows(std::size_t count, std::size_t longest, std::size_t bases) {
    std::vector<Scalar> pool = awkward_terms().scalars;
    for (const Distribution kind : {Distribution::kUniform, Distribution::kWitness}) {
      std::ranges::copy(random_scalars(oracle(), 60, kind), std::back_inserter(pool));
    }
    std::mt19937 random(3);
    std::vector<Row> rows(count);
    for (Row& row : rows) {
      row.scalars.resize(random() % (longest + 1));
      for (Scalar& scalar : row.scalars) scalar = pool[random() % pool.size()];
      row.offset = random() % (bases - row.scalars.size() + 1);
    }
    return rows;
  }

  static constexpr plan::Overrides kTogether{.cpu_method = plan::CpuMethod::kDigitTables};
};
WARPMSM_ON_TYPICAL_GROUPS(ShortRows);

TEST_P(ShortRows, OnSharedBasesThatAreEqualOppositeOrTheIdentity) {
  expect_sums({5, 5, -5, 0, 10}, mixed_rows(40, 3, 5), {1, kTogether});
}

TEST_P(ShortRows, OnBasesOfTheirOwnAndSeveralThreads) {
  expect_sums(distinct_logs(90), mixed_rows(12, 6, 90), {3, kTogether});
}

TEST_P(ShortRows, BesideALongRowAndAStoredTable) {
  std::vector<Row> rows = mixed_rows(6, 2, 9);
  rows.insert(rows.begin() + 3, {1, random_scalars(oracle(), 4200, Distribution::kBytes)});
  std::vector<std::int64_t> logs(4201);
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = static_cast<std::int64_t>(i % 11) - 3;
  expect_sums(logs, rows, {2, kTogether});
  rows[3].scalars.resize(8);
  expect_sums(distinct_logs(9), rows, {1, kTogether}, {.points = 3});
}

TEST_P(ShortRows, MoreThanAreJoinedAtOnce) {
  const auto scalars = random_scalars(oracle(), plan::kRowsJoinedAtOnce + 2, Distribution::kShorts);
  std::vector<Row> rows;
  for (std::size_t i = 0; i + 1 < scalars.size(); ++i) {
    rows.push_back({i % 2, {scalars[i], scalars[i + 1]}});
  }
  expect_sums({3, 7, 3}, rows, {1, kTogether});
}

/// The planner takes most of these only for far larger batches.
template <class G>
void expect_each_plan_right() {
  constexpr std::uint32_t kBases = 3;
  constexpr std::uint32_t kRows = 9;
  const core::Group& group = api::find_group(kGroupName<G>).group;
  const Oracle& oracle = Oracle::of(kGroupName<G>);
  const std::vector<std::int64_t> logs{4, -4, 9};
  const auto raw = oracle.points(logs);
  const auto points = host::to_batch_form<G>(
      host::decode_native<G>(group.info(),
                             {{raw.data(), kBases, codec::point_format(group.info(), "raw")}},
                             nullptr, 1, {}),
      nullptr, 1, {});
  std::vector<Scalar> scalars = random_scalars(oracle, kRows * kBases);
  scalars[1] = scalars[0];  // They cancel.
  std::vector<host::Term<typename G::Scalar>> terms;
  std::vector<std::uint32_t> starts{0};
  core::Sums expected;
  for (std::uint32_t row = 0; row < kRows; ++row) {
    const auto own = std::span(scalars).subspan(std::size_t{row} * kBases, 2 + row % 2);
    for (std::uint32_t base = 0; base < own.size(); ++base) {
      const auto [magnitude, negative] =
          math::centered<typename G::Scalar>(math::convert<plan::ScalarOf<G>>(own[base]));
      terms.push_back({{magnitude, negative}, base});
    }
    starts.push_back(static_cast<std::uint32_t>(terms.size()));
    expected.push_back(oracle.sum(std::span(logs).first(own.size()), own));
  }

  math::GroupInfo halves = group.info();
  halves.scalar_bits = G::kHasGlv ? halves.half_scalar_bits : halves.scalar_bits;
  const std::vector<plan::DigitTablePlan> plans{
      {plan::Recoding::signed_digits(group.info(), 4, 1000), false, true, false},
      {plan::Recoding::signed_digits(halves, 5, 3), G::kHasGlv, true, true},
      {plan::Recoding::signed_digits(halves, 3, 1000), G::kHasGlv, true, true},
      {plan::Recoding::signed_digits(halves, 2), G::kHasGlv, false, true},
      {plan::Recoding::signed_digits(group.info(), 6), false, false, false}};
  const std::uint32_t shared[]{0, 1, 2};
  with_each_lane_set<G>([&](const host::LaneKernels<G>* lanes) {
    for (const plan::DigitTablePlan& plan : plans) {
      const auto sums =
          host::DigitTableMethod<G>(plan, {points.data()}, shared, lanes).sum(terms, starts, {});
      EXPECT_EQ(group.finish(G::kForm, std::as_bytes(std::span(sums)), 1, 0), expected)
          << "window " << plan.recoding.window;
    }
  });
}

TEST(DigitTables, EachKindOfPlanIsRight) {
  for_each_group([]<class G>(G) {
    if constexpr (kGroupName<G> == "bls12_381_g1" || kGroupName<G> == "jubjub") {
      expect_each_plan_right<G>();
    }
  });
}

TEST(BasePlaces, LeadBackToTheirBasesAndAreSharedWhileFew) {
  std::mt19937 random(2);
  for (const std::size_t different : {3, 1000, 20000}) {
    std::vector<std::uint32_t> bases(different);
    for (std::size_t i = 0; i < different; ++i) bases[i] = (random() << 16) + i;
    host::BasePlaces places(2 * different);
    for (std::size_t i = 0; i < 2 * different; ++i) {
      const std::uint32_t place = places.place_of(bases[i % different]);
      ASSERT_EQ(places.bases()[place], bases[i % different]);
    }
    EXPECT_EQ(places.bases().size(), different <= 1000 ? different : 2 * different);
  }
}

}  // namespace
}  // namespace warpmsm::testing
