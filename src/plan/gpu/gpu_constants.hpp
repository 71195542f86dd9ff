// The constants on which the GPU's planner and its kernels must agree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/groups/group_info.hpp"

namespace warpmsm::plan {

/// How a GPU adds points into buckets.
enum class GpuMethod : std::uint8_t {
  /// One at a time, into a sum that stays in registers.
  kInteger,
  /// Pairs first, in affine coordinates: fewer products, and several times the memory traffic.
  kAffine,
  /// As the integer method, with the Montgomery reductions on the tensor cores.
  kTensor,
};

/// The threads in a block of a kernel that adds points: one warp for each of an SM's schedulers.
inline constexpr std::uint32_t kBlockThreads = 128;

/// How many threads of accumulation, or of the running sums, an SM must hold. Three blocks leave
/// each 168 registers, which 12 limbs just fit on sm_90. Larger coordinates get 255.
constexpr std::uint32_t threads_per_sm(std::size_t coordinate_bytes) {
  return kBlockThreads * (coordinate_bytes <= 64 ? 3 : 2);
}

/// How many workers share a point in the stages that are bound by latency. See cuda/field/team.cuh.
inline constexpr std::uint32_t kTeamSize = 4;

/// How many partial sums one block merges. Each level of the merge leaves that many times fewer.
inline constexpr std::uint32_t kMergeFanIn = kBlockThreads;

/// A slice of fewer entries would cost more to merge than it saves.
inline constexpr std::uint32_t kMinSliceLength = 4;

/// A short scalar lies within this many bits of zero or of r. The counting sort spares it GLV's
/// split, and the higher windows.
inline constexpr int kShortBits = 64;

/// An entry holds a stored point's index in 31 bits. Larger sets of bases stay on the host.
inline constexpr std::uint64_t kMaxPointsOnGpu = std::uint64_t{1} << 31;

/// A derived point is one that an MSM computes into its scratch: a base's image under GLV's map, or
/// in the affine method the sum of a pair. Where there are any, their indices start here.
inline constexpr std::uint32_t kFirstDerivedPoint = 1U << 30;

/// Whether there is a kernel for the affine method. Its addition must fit one thread's registers.
constexpr bool has_pair_sums(math::Form form, int degree, int element_bytes) {
  return form == math::Form::kWeierstrass && degree == 1 && element_bytes <= 48;
}

inline bool has_pair_sums(const math::GroupInfo& group, math::Form form) {
  return has_pair_sums(form, group.degree, group.element_bytes);
}

}  // namespace warpmsm::plan
