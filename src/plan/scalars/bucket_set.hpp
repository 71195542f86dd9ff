// The bucket set of Luo, Fu and Gong. With P, 2P and 3P stored, every digit is +-1, +-2 or +-3
// times one of about 0.21 * 2^window weights, against 0.5 * 2^window for signed digits.
#pragma once

#include <cstdint>
#include <vector>

#include "math/groups/group_info.hpp"
#include "util/portability.hpp"

namespace warpmsm::plan {

/// No two neighbouring weights are further apart.
inline constexpr std::uint32_t kBucketSetGap = 6;

/// digit = multiplier * weight, or with a carry, 2^window - multiplier * weight.
class Decomposition {
 public:
  Decomposition() = default;
  Decomposition(std::uint32_t bucket, std::uint32_t multiplier, bool carries)
      : bits_(bucket << 3 | multiplier << 1 | (carries ? 1 : 0)) {}

  /// The weight's place in the set, from 1; zero for the weight zero.
  WARPMSM_INLINE std::uint32_t bucket() const { return bits_ >> 3; }
  WARPMSM_INLINE std::uint32_t multiplier() const { return bits_ >> 1 & 3; }
  WARPMSM_INLINE bool carries() const { return (bits_ & 1) != 0; }

 private:
  std::uint32_t bits_ = 0;
};

/// The weights above zero, rising.
std::vector<std::uint32_t> bucket_set_weights(const math::GroupInfo& group, int window);

/// For each digit from 0 to 2^window. Those that a top window can hold do not carry.
std::vector<Decomposition> decompose_digits(const std::vector<std::uint32_t>& weights, int window);

}  // namespace warpmsm::plan
