#include "util/sample.hpp"

#include <gtest/gtest.h>

namespace warpmsm::util {
namespace {

TEST(Sample, RisesWithinTheList) {
  for (const std::size_t items : {std::size_t{1}, std::size_t{255}, std::size_t{256},
                                  std::size_t{257}, std::size_t{1} << 40}) {
    const Sample sample(items, 256);
    ASSERT_EQ(sample.size(), std::min<std::size_t>(items, 256));
    for (std::size_t k = 1; k < sample.size(); ++k) EXPECT_LT(sample[k - 1], sample[k]);
    EXPECT_LT(sample[sample.size() - 1], items);
  }
}

/// The pattern marks the first third of each period. A random sample of 256 would stray by over
/// 0.15 once in two million tries.
TEST(Sample, IsFooledByNoPeriod) {
  for (const std::size_t items : {3 << 10, 1 << 14, 1 << 16, 3 << 16, 1'000'000, 1 << 20}) {
    const Sample sample(items, 256);
    for (std::size_t period = 2; period <= items / 16; ++period) {
      const std::size_t marked = (period + 2) / 3;
      double share = 0;
      for (std::size_t k = 0; k < sample.size(); ++k)
        share += sample[k] % period < marked ? 1 / 256.0 : 0;
      ASSERT_NEAR(share, 1.0 * marked / period, 0.15) << items << " items, period " << period;
    }
  }
}

}  // namespace
}  // namespace warpmsm::util
