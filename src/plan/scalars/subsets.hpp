// Tests many points for the subgroup at once, for about a third of an MSM.
//
// Each point gets 64 secret random bits, and subset j holds the points whose bit j is set. Only the
// 64 sums of the subsets are tested exactly. If a point lies outside the subgroup then, whatever
// the other points do, at most one value of its bit j puts sum j inside. So a bad list passes with
// a probability of at most 2^-64. One sum with wide random factors would not do: a part of order 2
// vanishes from it half of the time.
//
// The bucket method finds the sums. The bits are cut into unsigned digits, and each digit adds its
// point to a bucket. The sum for a digit's top bit is that of the upper half of the buckets. Adding
// that half to the lower one, which is called folding, leaves the buckets of the other bits.
//
// Nothing on this path may assume the subgroup, as GLV and the Edwards form of BLS12-377 do.
#pragma once

#include <cstdint>

#include "util/portability.hpp"

namespace warpmsm::plan {

inline constexpr int kSubsets = 64;

/// Up to this many points, it is quicker to test each of them exactly.
inline constexpr std::uint64_t kMaxPointsTestedSingly = 96;

/// How a point's random bits are cut into digits. Each has a set of buckets, with one for each of
/// its values.
struct SubsetDigits {
  int window = 0;

  WARPMSM_INLINE int sets() const { return (kSubsets + window - 1) / window; }
  WARPMSM_INLINE std::uint32_t buckets() const { return 1U << window; }

  WARPMSM_INLINE std::uint32_t digit(std::uint64_t bits, int set) const {
    return static_cast<std::uint32_t>(bits >> set * window) & (buckets() - 1);
  }
};

}  // namespace warpmsm::plan
