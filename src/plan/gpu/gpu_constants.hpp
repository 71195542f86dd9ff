// The constants on which the GPU's planner and its kernels must agree.
#pragma once

#include <cstdint>

#include "math/groups/group_info.hpp"

namespace warpmsm::plan {

/// The threads in a block of a kernel that adds points: one warp for each of an SM's schedulers.
inline constexpr std::uint32_t kBlockThreads = 128;

/// How many workers share a point in the stages that are bound by latency. See cuda/field/team.cuh.
inline constexpr std::uint32_t kTeamSize = 4;

/// How many partial sums one team merges, which takes about as long as a launch. Each level of the
/// merge leaves that many times fewer. The first level takes at least kMinFirstFanIn.
inline constexpr std::uint32_t kMergeFanIn = 8;
inline constexpr std::uint32_t kMinFirstFanIn = 4;

/// A slice of fewer entries would cost more to merge than it saves.
inline constexpr std::uint32_t kMinSliceLength = 4;

/// An entry holds a stored point's index in 31 bits. Larger sets of bases stay on the host.
inline constexpr std::uint64_t kMaxPointsOnGpu = std::uint64_t{1} << 31;

/// In the affine method, an index from here up names the sum of a pair, and not a stored point.
inline constexpr std::uint32_t kFirstPairSum = 1U << 30;

/// Whether there is a kernel for the affine method. Its addition must fit one thread's registers.
constexpr bool has_pair_sums(math::Form form, int degree, int element_bytes) {
  return form == math::Form::kWeierstrass && degree == 1 && element_bytes <= 48;
}

inline bool has_pair_sums(const math::GroupInfo& group, math::Form form) {
  return has_pair_sums(form, group.degree, group.element_bytes);
}

}  // namespace warpmsm::plan
