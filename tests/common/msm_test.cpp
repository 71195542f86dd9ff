// Every back end gives the right sum.
#include <algorithm>
#include <future>
#include <span>

#include "common/msm_fixture.hpp"

namespace warpmsm::testing {
namespace {

using Msm = MsmFixture;
WARPMSM_ON_EVERY_CASE(Msm);

/// From here up, reducing the buckets takes a simulated GPU many seconds.
constexpr int kFirstWideWindow = 17;

TEST_P(Msm, EverySizeUpTo70) {
  for (std::size_t count = 0; count <= 70; ++count) expect_right(random_terms(count));
}

TEST_P(Msm, NarrowWindows) {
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
  for (settings.window = kFirstWideWindow; settings.window <= 24; ++settings.window) {
    terms.scalars[0] = Scalar{1U << (settings.window - 1)};  // The heaviest bucket.
    EXPECT_EQ(msm(group(), oracle().points(terms.logs), terms.scalars, settings).to_bytes(),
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
  Terms terms = random_terms(60);
  for (std::size_t i = 0; i < terms.logs.size(); i += 3) terms.logs[i] = 0;
  expect_right(terms);
  std::ranges::fill(terms.logs, 0);
  expect_right(terms);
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
    EXPECT_TRUE(msm(group(), oracle().points(terms.logs), terms.scalars, options()).is_identity());
    expect_right(terms);
  }
}

TEST_P(Msm, IdentityReachedOnlyWhenWindowsJoin) {
  const Terms terms{{1 << 30, -1}, {Scalar{3}, Scalar{3U << 30}}};
  EXPECT_TRUE(msm(group(), oracle().points(terms.logs), terms.scalars, options()).is_identity());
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
    EXPECT_EQ(bases.msm(scalars, offset).to_bytes(),
              oracle().sum(std::span(terms.logs).subspan(offset), scalars));
  }
}

TEST_P(Msm, InputAtAnyAlignment) {
  const Terms terms = random_terms(9);
  const auto shifted = [](Bytes bytes) {
    std::vector<std::uint8_t> copy(1 + bytes.size());
    std::copy_n(bytes.data(), bytes.size(), &copy[1]);
    return copy;
  };
  const auto points = shifted(oracle().points(terms.logs));
  const auto scalars = shifted(terms.scalars);
  EXPECT_EQ(msm(group(), std::span(points).subspan(1), std::span(scalars).subspan(1), options())
                .to_bytes(),
            oracle().sum(terms.logs, terms.scalars));
}

TEST_P(Msm, ThreadsShareBases) {
  const Terms terms = random_terms(40);
  const Bases bases(group(), oracle().points(terms.logs), options());
  std::vector<std::future<void>> callers;
  for (std::size_t count = 37; count <= 40; ++count) {
    callers.push_back(std::async(std::launch::async, [&, count, &truth = oracle()] {
      const auto scalars = random_scalars(truth, count);
      EXPECT_EQ(bases.msm(scalars).to_bytes(), truth.sum(terms.logs, scalars));
    }));
  }
  for (auto& caller : callers) caller.get();
}

}  // namespace
}  // namespace warpmsm::testing
