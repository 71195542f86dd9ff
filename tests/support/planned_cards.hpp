// A group and two cards, for the planners, which need neither to exist.
#pragma once

#include <cstdint>

#include "math/groups/all_groups.hpp"
#include "plan/gpu/gpu_planner.hpp"

namespace warpmsm::plan {

inline constexpr math::GroupInfo kGroup{
    "bls12_381_g1", 1, 48, 3, 32, 255, math::bls12_381_g1::Scalar::kModulus.words, false, 128};
inline constexpr std::uint64_t kGiB = std::uint64_t{1} << 30;
inline constexpr GpuTraits kH100{132, 3, 80 * kGiB};
inline constexpr GpuTraits kSmallCard{14, 2, 2 * kGiB};

}  // namespace warpmsm::plan
