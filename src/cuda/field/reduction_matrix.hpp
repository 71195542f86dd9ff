// The constant operand of the tensor method's reduction, worked out at compile time.
#pragma once

#include <cstdint>

#include "math/field/modulus.hpp"

namespace warpmsm::cuda {

/// For a modulus of N words, row k of the 4N x 4N matrix holds the bytes of
///
///     C_k = 2^(8k) * 2^32 / R mod p.
///
/// The tensor cores take it in tiles of 16 rows and 8 columns, of which each lane supplies a word:
/// lane 4c + i has rows 4i to 4i + 3 of column c. Lane q of each four receives the sums of columns
/// 2q and 2q + 1. So those two columns of the jth tile from the left are bytes 2j and 2j + 1 of
/// quarter q of C_k, and a lane ends with a whole quarter of the sum.
template <class M>
struct ReductionMatrix {
  using Int = typename M::Int;
  static constexpr int kTilesDown = Int::kWords / 4;
  static constexpr int kTilesAcross = Int::kWords / 2;
  /// A lane loads its words of four tiles at once.
  static constexpr int kLoads = (kTilesDown * kTilesAcross + 3) / 4;
  static_assert(Int::kWords % 4 == 0);

  /// Tiles lie column by column. Each two from the top are used at once, and need an aligned pair
  /// of registers, so a column that starts at an odd place has its last tile first.
  static constexpr int place_of(int down, int across) {
    const int first = across * kTilesDown;
    return first + (down + first % 2) % kTilesDown;
  }

  constexpr ReductionMatrix() noexcept {
    constexpr Int p = M::kValue;
    Int row{1};
    for (int bit = 32; bit < Int::kBits; ++bit) {
      row = (row >> 1) + (row.bit(0) ? M::kHalf + Int{1} : Int{});
    }
    for (int k = 0; k < 4 * Int::kWords; ++k) {
      place_row(k, row);
      for (int bit = 0; bit < 8; ++bit) row = math::add_modulo(row, row, p);
    }
  }

  alignas(16) std::uint32_t words[kLoads][32][4]{};

 private:
  constexpr void place_row(int k, const Int& row) {
    for (int byte = 0; byte < 4 * Int::kWords; ++byte) {
      const int tile = place_of(k / 16, byte % Int::kWords / 2);
      const int column = byte / Int::kWords * 2 + byte % 2;
      words[tile / 4][4 * column + k % 16 / 4][tile % 4] |= row.bits(8 * byte, 8) << k % 4 * 8;
    }
  }
};

}  // namespace warpmsm::cuda
