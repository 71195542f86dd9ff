// Every back end gives the right sum.
#include <algorithm>
#include <future>
#include <span>

#include "support/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

using Msm = MsmFixture;
WARPMSM_ON_TYPICAL_GROUPS(Msm);
class MsmRanges : public Msm {};
WARPMSM_ON_FEW_GROUPS(MsmRanges);

/// From here up, reducing the buckets takes a simulated GPU many seconds.
constexpr int kFirstWideWindow = 17;

TEST_P(MsmRanges, EverySizeUpTo70) {
  for (std::size_t count = 0; count <= 70; ++count) expect_right(random_terms(count));
}

TEST_P(MsmRanges, NarrowWindows) {
  Options settings = options();
  for (settings.window = 2; settings.window < kFirstWideWindow; ++settings.window) {
    expect_right(awkward_terms(), settings);
  }
}

TEST_P(Msm, WideWindows) {
  const Scalar r = oracle().order();
  Terms terms = random_terms(2);
  terms.add(3, r >> 1);
  Options settings = options();
  // Each further bit doubles a simulated GPU's time, so there one group goes all the way. The sweep
  // takes all those over Fp.
  const bool goes_far = group() == "bls12_381_g1" || (sweeps() && entry().info().degree == 1);
  const int widest = settings.device != "cuda" || goes_far ? 24 : 20;
  for (settings.window = kFirstWideWindow; settings.window <= widest; ++settings.window) {
    terms.scalars[0] = Scalar{1U << (settings.window - 1)};  // The heaviest bucket.
    EXPECT_EQ(msm(group(), oracle().points(terms.logs), raw(terms.scalars), settings).to_bytes(),
              oracle().sum(terms.logs, terms.scalars))
        << "window " << settings.window;
  }
}

TEST_P(Msm, EachEdgeScalarAlone) {
  const Scalar r = oracle().order();
  const Scalar one{1};
  for (const Scalar& scalar :
       {Scalar{}, one, r >> 1, (r >> 1) + one, r - one, r, r + one, r + r, Scalar{} - one}) {
    expect_right({{5}, {scalar}});
  }
}

TEST_P(Msm, InfinityAmongTheBases) {
  // The CPU drops such a term early if its scalar is long, and otherwise meets it in a bucket.
  for (const int words : {1, 2, Scalar::kWords}) {
    Terms terms = random_terms(60);
    for (Scalar& scalar : terms.scalars) std::fill(scalar.words + words, std::end(scalar.words), 0);
    for (std::size_t i = 0; i < terms.logs.size(); i += 3) terms.logs[i] = 0;
    expect_right(terms);
    std::ranges::fill(terms.logs, 0);
    expect_right(terms);
  }
}

TEST_P(Msm, EqualPoints) {
  for (const auto distribution : {Distribution::kUniform, Distribution::kEqual}) {
    Terms terms = random_terms(256, distribution);
    std::ranges::fill(terms.logs, 7);
    expect_right(terms);
  }
}

TEST_P(Msm, OppositePointsCancel) {
  const Terms half = random_terms(100, Distribution::kEqual);
  Terms neighbours;
  Terms far_apart = half;
  for (std::size_t i = 0; i < half.logs.size(); ++i) {
    neighbours.add(half.logs[i], half.scalars[i]);
    neighbours.add(-half.logs[i], half.scalars[i]);
    far_apart.add(-half.logs[i], half.scalars[i]);
  }
  for (const Terms& terms : {neighbours, far_apart}) {
    EXPECT_TRUE(
        msm(group(), oracle().points(terms.logs), raw(terms.scalars), options()).is_identity());
    expect_right(terms);
  }
}

TEST_P(Msm, IdentityReachedOnlyWhenWindowsJoin) {
  const Terms terms{{1 << 30, -1}, {Scalar{3}, Scalar{3U << 30}}};
  EXPECT_TRUE(
      msm(group(), oracle().points(terms.logs), raw(terms.scalars), options()).is_identity());
}

TEST_P(Msm, SkewedScalars) {
  expect_right(random_terms(1000, Distribution::kEqual));
  expect_right(random_terms(1000, Distribution::kWitness));
  expect_right({distinct_logs(100), std::vector<Scalar>(100)});
}

TEST_P(Msm, AnyNumberOfThreads) {
  Options settings = options();
  for (const int threads : {1, 3, 1000}) {  // The last splits the terms as well as the windows.
    settings.threads = threads;
    expect_right(random_terms(701), settings);
  }
}

TEST_P(Msm, BasesServeAnyRange) {
  const Terms terms = random_terms(50);
  const Bases bases(group(), oracle().points(terms.logs), options());
  EXPECT_EQ(bases.size(), 50);
  for (const auto& [offset, count] : {std::pair{0, 49}, {1, 49}, {17, 5}, {49, 1}, {50, 0}}) {
    const auto scalars = std::span(terms.scalars).first(count);
    EXPECT_EQ(bases.msm(in_place(scalars), offset).to_bytes(),
              oracle().sum(std::span(terms.logs).subspan(offset), scalars));
  }
}

TEST_P(Msm, InputAtAnyAlignmentAndStride) {
  for (const std::size_t count : {9, 40000}) {  // The second is gathered in several pieces.
    Terms terms = random_terms(count);
    for (std::size_t i = 9; i < count; ++i) terms.scalars[i] = {i % 1000 == 999 ? 1U : 0U};
    const std::size_t gap = count == 9 ? 0 : 3;
    std::vector<std::vector<std::uint8_t>> memory;
    const auto moved = [&](Bytes packed) {
      auto& copy = memory.emplace_back(with_gaps(packed, packed.size() / count, gap));
      copy.insert(copy.begin(), 0);
      return Bytes::strided(&copy[1], count, packed.size() / count + gap);
    };
    if (count > 9 && options().device == "reference") continue;  // It gathers nothing.
    EXPECT_EQ(msm(group(), moved(oracle().points(terms.logs)), moved(raw(terms.scalars)), options())
                  .to_bytes(),
              oracle().sum(terms.logs, terms.scalars));
  }
}

TEST_P(Msm, FuturesOutliveTheirBasesAndKeepTheirErrors) {
  const Terms terms = random_terms(20);
  const auto scalars = raw(terms.scalars);
  const auto submit = [&](std::size_t offset) {
    return Bases(group(), oracle().points(terms.logs), options()).submit(scalars, nullptr, offset);
  };
  submit(0);  // Dropped unread.
  const Future good = submit(0);
  const Future bad = submit(1);
  auto elsewhere = std::async(std::launch::async, [good] { return good.result(); });
  EXPECT_EQ(good.result().to_bytes(), oracle().sum(terms.logs, terms.scalars));
  EXPECT_EQ(elsewhere.get(), good.result());
  EXPECT_TRUE(throws("length mismatch", [&] { bad.result(); }));
}

}  // namespace
}  // namespace warpmsm::testing
