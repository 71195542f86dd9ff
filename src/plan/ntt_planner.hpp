// How a number-theoretic transform (NTT) of 2^log values is cut into passes, and where its twiddles
// lie.
//
// It has a level for each bit of a position. The level of bit p has a butterfly for each two
// positions that differ in that bit alone. The bits above p number the butterfly's block, and the
// block alone decides its twiddle w. From natural order the levels run from the top bit down:
//
//     (u, v) -> (u + w v, u - w v)
//
// That leaves bit-reversed order. From bit-reversed order they run back up, and leave natural
// order:
//
//     (u, v) -> (u + v, w (u - v))
//
// Either is the forward transform. With 1 / w for w, either is the inverse, times the size.
#pragma once

#include <cstdint>
#include <vector>

#include "util/portability.hpp"

namespace warpmsm::plan {

/// The levels that one trip through memory does: those of `levels` bits, from `lowest_bit` up.
struct NttPass {
  int lowest_bit;
  int levels;
};

/// A tile is what a pass holds in the cache, or in shared memory. It spans at most this many
/// levels.
inline constexpr int kTileLevels = 10;

/// Each gives the passes in the order in which they run. There is always at least one.
std::vector<NttPass> plan_cpu_ntt(int log, std::uint64_t rows, bool from_natural_order);
std::vector<NttPass> plan_gpu_ntt(int log, bool from_natural_order);

/// Block b has the twiddle root^(b with its log - 1 bits reversed), at every level.
struct TwiddleTable {
  /// From this size on the table leaves out its upper half, which only one level uses. That half is
  /// the lower one times the root, so it costs a product for every fourth value.
  static constexpr int kLeastLogToHalve = 11;

  int log;

  WARPMSM_INLINE std::uint64_t stored() const {
    const int bits = log - (log >= kLeastLogToHalve ? 2 : 1);
    return std::uint64_t{1} << (bits > 0 ? bits : 0);
  }

  /// The block whose twiddle is minus the inverse of this block's, which must not be block 0.
  static WARPMSM_INLINE std::uint64_t mirror(std::uint64_t block) {
    std::uint64_t below_top_bit = block >> 1;
    WARPMSM_UNROLL
    for (int shift = 1; shift < 64; shift *= 2) below_top_bit |= below_top_bit >> shift;
    return block ^ below_top_bit;
  }
};

}  // namespace warpmsm::plan
