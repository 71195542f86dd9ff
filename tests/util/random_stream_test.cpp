#include "util/random_stream.hpp"

#include <gtest/gtest.h>

namespace warpmsm::util {
namespace {

using Block = std::array<std::uint64_t, RandomStream::kWordsInBlock>;

/// The expected blocks are those of OpenSSL's `enc -chacha20`.
TEST(RandomStream, IsThatOfChaCha20) {
  EXPECT_EQ(
      RandomStream{}.block(0),
      (Block{0x903df1a0ade0b876, 0x28bd8653e56a5d40, 0x1aed8da0b819d2bd, 0xc70d778bccef36a8,
             0x8d4857517c5941da, 0x374ad8b83fe02477, 0x1ca11815f4b8436a, 0x8665eeb269b687c3}));
  const RandomStream counting{{0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x13121110,
                               0x17161514, 0x1b1a1918, 0x1f1e1d1c}};
  EXPECT_EQ(
      counting.block(0x700000005),
      (Block{0x0c2cc86701e8b527, 0xbcf2f782a64e8130, 0x94834a0b226bcbff, 0xf5ddd1ee246a63ea,
             0x5f9a9d7acf14081a, 0x430e9cf3d7ce50fd, 0x2859dd390405e062, 0xda3d3e75f3e0a328}));
}

TEST(RandomStream, HasANewKeyEachTime) {
  EXPECT_NE(RandomStream::fresh().key, RandomStream::fresh().key);
}

}  // namespace
}  // namespace warpmsm::util
