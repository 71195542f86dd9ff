// What the CPU's planners share. Costs are in mixed additions, as measured on BLS12-381 G1.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace warpmsm::plan {

inline constexpr double kInversion = 8;
/// Splitting a scalar by GLV.
inline constexpr double kSplitting = 0.5;
inline constexpr double kThreadStart = 100;
/// Looking at an empty bucket, or at a digit.
inline constexpr double kGlance = 0.004;

struct AffineCosts {
  double addition;
  double doubling;
  /// Reducing a bucket, which takes two additions of points that have left the cache.
  double bucket;
  /// What a batch costs besides its additions.
  double batch;
  /// The share of a cache miss that is waited for. The lanes know their points long before.
  double exposed_miss;
  /// Beyond this GLV saves the buckets under 3%, and its copy of the points is large.
  std::uint64_t max_glv_terms;
};

constexpr AffineCosts affine_costs(bool has_lanes) {
  return has_lanes ? AffineCosts{0.2, 0.26, 0.5, kInversion + 3, 0.5, 1 << 14}
                   : AffineCosts{0.68, 0.8, 1.36, kInversion, 1, 1 << 16};
}

/// Beyond about this many bytes of buckets, each addition also waits for a cache or for memory.
inline constexpr double kCacheBytes = 1 << 19;
inline constexpr double kCacheMissPerDoubling = 0.012;

/// A miss takes as long in any group, so it counts for more where points are shorter than this.
inline constexpr double kMeasuredPointBytes = 96;

inline double doublings(double bytes, double cache) {
  return bytes > cache ? std::log2(bytes / cache) : 0;
}

/// One more thread pays while it saves more than the caller spends on starting it.
inline int threads_for(double work, int most) {
  return static_cast<int>(std::clamp<double>(std::sqrt(work / kThreadStart), 1, most));
}

}  // namespace warpmsm::plan
