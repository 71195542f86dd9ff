// Secret random bits, on the host or a GPU: the stream of ChaCha20 (RFC 8439) with a nonce of zero.
// The operating system would take longer to give a GPU's share of bits than the GPU takes to use
// them, so it gives only the key.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "util/portability.hpp"

namespace warpmsm::util {

/// Secret bits from the operating system, for at most 64 words.
void fill_from_system(std::span<std::uint32_t> words);

struct RandomStream {
  static constexpr int kWordsInBlock = 8;

  /// A stream whose key comes from the operating system.
  static RandomStream fresh();

  /// Any block can be had without those before it.
  WARPMSM_INLINE std::array<std::uint64_t, kWordsInBlock> block(std::uint64_t number) const {
    State start{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};
    for (int i = 0; i < 8; ++i) start[4 + i] = key[i];
    start[12] = static_cast<std::uint32_t>(number);
    start[13] = static_cast<std::uint32_t>(number >> 32);

    State x = start;
    WARPMSM_NO_UNROLL
    for (int round = 0; round < 20; round += 2) {
      WARPMSM_UNROLL
      for (int i = 0; i < 4; ++i) quarter_round(x[i], x[4 + i], x[8 + i], x[12 + i]);
      WARPMSM_UNROLL
      for (int i = 0; i < 4; ++i) {
        quarter_round(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
      }
    }
    std::array<std::uint64_t, kWordsInBlock> words{};
    WARPMSM_UNROLL
    for (int i = 0; i < 16; ++i) words[i / 2] |= std::uint64_t{x[i] + start[i]} << i % 2 * 32;
    return words;
  }

  std::array<std::uint32_t, 8> key;

 private:
  using State = std::array<std::uint32_t, 16>;

  static WARPMSM_INLINE void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c,
                                           std::uint32_t& d) {
    const auto rotated = [](std::uint32_t x, int bits) { return x << bits | x >> (32 - bits); };
    d = rotated(d ^ (a += b), 16);
    b = rotated(b ^ (c += d), 12);
    d = rotated(d ^ (a += b), 8);
    b = rotated(b ^ (c += d), 7);
  }
};

}  // namespace warpmsm::util
