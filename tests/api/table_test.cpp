// Every kind of table gives the right sums, alone and in batches, and after a save and a load.
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "support/msm_fixture.hpp"
#include "util/text.hpp"

namespace warpmsm::testing {
namespace {

class Tables : public MsmFixture {
 protected:
  struct Range {
    std::size_t offset;
    std::size_t count;
  };

  /// The hard cases side by side in one list of terms, so that one table serves them all.
  Tables() {
    add_range(awkward_terms());
    add_range({});
    add_range(random_terms(1));
    add_range(random_terms(70));
    add_range(random_terms(40, Distribution::kEqual));
    add_range(random_terms(40, Distribution::kWitness));
    add_range({std::vector<std::int64_t>(9), random_scalars(oracle(), 9)});  // All infinity.
    const auto equal = random_scalars(oracle(), 32, Distribution::kEqual);
    add_range({std::vector<std::int64_t>(32, 7), equal});
    add_range({});
    add_range({{5, -5, 9, 6, -9, -6}, {equal.begin(), equal.begin() + 6}});  // The identity.
    add_range({{1 << 30, -1}, {Scalar{3}, Scalar{3U << 30}}});
    add_range({distinct_logs(3), std::vector<Scalar>(3)});
    add_range({});
    points_ = oracle().points(terms_.logs);
  }

  /// Calls `check` with the options for each kind of table.
  template <class Check>
  static void for_each_kind(const Check& check) {
    // A forced window makes even the shortest row use the table.
    const std::vector<std::pair<Precompute, int>> kinds{
        {1, 0}, {2, 5}, {5, 8}, {1000, 11}, {"auto", 0}, {"bucket_set", 10}, {"bucket_set", 0}};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (options().device == "reference" && i > 1) return;  // It keeps no table.
      SCOPED_TRACE(i);
      Options settings = options();
      std::tie(settings.precompute, settings.window) = kinds[i];
      check(settings);
    }
  }

  std::span<const Scalar> scalars(Range range) const {
    return std::span(terms_.scalars).subspan(range.offset, range.count);
  }

  math::RawPoint expected(Range range) const {
    return oracle().sum(std::span(terms_.logs).subspan(range.offset), scalars(range));
  }

  void expect_right_alone(const Bases& bases, Range range) const {
    EXPECT_EQ(bases.msm(in_place(scalars(range)), range.offset).to_bytes(), expected(range))
        << range.offset;
  }

  void expect_right_batch(const Bases& bases, const std::vector<Range>& ranges) const {
    const std::vector<std::uint8_t> all = raw(terms_.scalars);
    const std::size_t size = entry().info().scalar_bytes;
    std::vector<Bytes> rows;
    std::vector<std::size_t> offsets;
    for (const Range range : ranges) {
      rows.emplace_back(all.data() + range.offset * size, range.count * size);
      offsets.push_back(range.offset);
    }
    const std::vector<Point> sums = bases.msm_batch(rows, offsets);
    ASSERT_EQ(sums.size(), ranges.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
      EXPECT_EQ(sums[i].to_bytes(), expected(ranges[i])) << "row " << i;
    }
  }

  Terms terms_;
  std::vector<Range> ranges_;
  std::vector<std::uint8_t> points_;

 private:
  void add_range(const Terms& more) {
    ranges_.push_back({terms_.logs.size(), more.logs.size()});
    for (std::size_t i = 0; i < more.logs.size(); ++i) terms_.add(more.logs[i], more.scalars[i]);
  }
};
WARPMSM_ON_TYPICAL_GROUPS(Tables);
class TablesRanges : public Tables {};
WARPMSM_ON_FEW_GROUPS(TablesRanges);

TEST_P(Tables, EveryKindOnAwkwardRangesAndRaggedBatches) {
  for_each_kind([&](const Options& settings) {
    const Bases bases(group(), points_, settings);
    expect_right_alone(bases, {0, bases.size()});
    for (const Range range : ranges_) expect_right_alone(bases, range);
    expect_right_batch(bases, ranges_);  // Rows that lie end to end, and enough to join on a GPU.
    expect_right_batch(bases, {ranges_[3], ranges_[1], ranges_[0], ranges_[3]});
    expect_right_batch(bases, {ranges_[1]});
    expect_right_batch(bases, {});
  });
}

TEST_P(TablesRanges, EveryKindSurvivesASaveAndALoadElsewhere) {
  const auto path = std::filesystem::path(::testing::TempDir()) /
                    util::concat("warpmsm_", getpid(), "_", group(), ".table");
  const std::string other = options().device == "cpu" ? "reference" : "cpu";
  for_each_kind([&](Options settings) {
    for (const auto& [from, to] : {std::pair{options().device, other}, {"cpu", options().device}}) {
      settings.device = from;
      const Bases original(group(), points_, settings);
      original.save(path);
      const Bases loaded = Bases::load(path, {.device = to, .window = settings.window});
      EXPECT_EQ(loaded.size(), original.size());
      EXPECT_EQ(loaded.precompute(), original.precompute());
      expect_right_batch(loaded, ranges_);
    }
  });
  std::filesystem::remove(path);
}

TEST_P(TablesRanges, NarrowWindows) {
  const Terms terms{{1, 2, 0, -1}, {oracle().order() - Scalar{1}, terms_.scalars[0], {5}, {}}};
  for (int window = 2; window <= 16; ++window) {
    for (const Precompute& kind : {Precompute(3), Precompute("bucket_set")}) {
      const Bases bases(group(), oracle().points(terms.logs),
                        {.device = options().device, .window = window, .precompute = kind});
      EXPECT_EQ(bases.msm(raw(terms.scalars)).to_bytes(), oracle().sum(terms.logs, terms.scalars))
          << window;
    }
  }
}

TEST_P(Tables, WideWindows) {
  const Terms terms{{1, 2}, {oracle().order() - Scalar{1}, terms_.scalars[0]}};
  for (int window = 17; window <= 24; ++window) {
    const Precompute kind = window % 2 == 0 ? Precompute("bucket_set") : Precompute(1000);
    const Bases bases(group(), oracle().points(terms.logs),
                      {.device = options().device, .window = window, .precompute = kind});
    EXPECT_EQ(bases.msm(raw(terms.scalars)).to_bytes(), oracle().sum(terms.logs, terms.scalars))
        << window;
  }
}

TEST_P(Tables, LongAndShortRowsFromScatteredMemory) {
  const Terms terms = random_terms(1100, Distribution::kWitness);
  const Bases bases(group(), oracle().points(terms.logs), options());
  std::vector<std::vector<Scalar>> rows;
  for (const std::size_t count : {3, 2, 1100, 1024, 1, 1023}) {  // 1024 is where gathering stops.
    rows.push_back(random_scalars(oracle(), count, Distribution::kBytes));
  }
  std::vector<std::vector<std::uint8_t>> encoded(rows.size());
  std::ranges::transform(rows, encoded.begin(), raw);
  const std::vector<Point> sums = bases.msm_batch({encoded.begin(), encoded.end()});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_EQ(sums.at(i).to_bytes(), oracle().sum(terms.logs, rows[i])) << "row " << i;
  }
}

TEST_P(Tables, NoMorePointsThanAskedFor) {
  for (const int points : {1, 2, 7, 1000}) {
    const Bases bases(group(), oracle().points(distinct_logs(2)),
                      {.device = options().device, .window = 8, .precompute = points});
    // 32 windows in 5 sets need 7 positions, as do BW6-761's 48 in 7.
    const int windows = math::window_count(entry().info().scalar_bits, 8);
    EXPECT_EQ(std::get<int>(bases.precompute()),
              options().device == "reference" ? 1 : std::min(points, windows));
  }
  for_each_kind([](const Options& settings) {
    EXPECT_TRUE(Bases(group(), Bytes(), settings).msm(Bytes()).is_identity());
  });
}

TEST_P(Tables, ABadRowIsNamed) {
  const Bases bases(group(), points_, options());
  const Bytes row = in_place(scalars({0, 2}));
  EXPECT_TRUE(throws("2 rows but 1 offsets", [&] { bases.msm_batch({row, row}, {0}); }));
  EXPECT_TRUE(throws("row 1: length mismatch",
                     [&] { bases.msm_batch({row, row}, {0, bases.size() - 1}); }));
  EXPECT_TRUE(throws("row 1: the scalars have a length of 5",
                     [&] { bases.msm_batch({row, {row.data(), 5}}); }));
}

}  // namespace
}  // namespace warpmsm::testing
