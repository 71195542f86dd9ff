#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "util/bit_reversal.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

/// Swaps each value with the one whose position in the row has the reversed bits. There are `count`
/// in all, and each has a multiple of 16 bytes.
///
/// The positions that share their middle bits form a square, which swaps with another such square.
/// Its lines are runs of neighbours, so every cache line is used whole.
inline void reverse_rows(std::uint8_t* values, std::uint64_t count, int log, std::size_t bytes,
                         int threads) {
  constexpr int kMostSideBits = 3;
  constexpr std::size_t kSquaresInTask = 128;
  const int side_bits = std::min(kMostSideBits, log / 2);
  const int middle_bits = log - 2 * side_bits;
  const std::uint64_t side = std::uint64_t{1} << side_bits;
  std::uint64_t reversed[1 << kMostSideBits];
  for (std::uint64_t i = 0; i < side; ++i) reversed[i] = util::reverse_bits(i, side_bits);

  const auto swap_values = [=](std::uint64_t i, std::uint64_t j) {
    for (std::size_t at = 0; at < bytes; at += 16) {
      std::uint8_t kept[16];
      std::memcpy(kept, values + i * bytes + at, 16);
      std::memcpy(values + i * bytes + at, values + j * bytes + at, 16);
      std::memcpy(values + j * bytes + at, kept, 16);
    }
  };
  util::parallel_ranges(
      count >> 2 * side_bits, kSquaresInTask, threads, [&](std::size_t begin, std::size_t end) {
        for (std::uint64_t square = begin; square < end; ++square) {
          const std::uint64_t row = square >> middle_bits << log;
          const std::uint64_t middle = square & ((std::uint64_t{1} << middle_bits) - 1);
          const std::uint64_t other = util::reverse_bits(middle, middle_bits);
          for (std::uint64_t top = 0; top < side && middle <= other; ++top) {
            for (std::uint64_t low = 0; low < side; ++low) {
              const std::uint64_t i = row | top << (log - side_bits) | middle << side_bits | low;
              const std::uint64_t j =
                  row | reversed[low] << (log - side_bits) | other << side_bits | reversed[top];
              if (middle < other || i < j) swap_values(i, j);
            }
          }
        }
      });
}

}  // namespace warpmsm::host
