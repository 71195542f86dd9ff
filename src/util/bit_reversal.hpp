#pragma once

#include <cstdint>

#include "util/portability.hpp"

namespace warpmsm::util {

/// The low `bits` bits of `value`, in the opposite order.
WARPMSM_INLINE constexpr std::uint64_t reverse_bits(std::uint64_t value, int bits) {
  std::uint64_t mask = ~std::uint64_t{0};
  WARPMSM_UNROLL
  for (int width = 32; width > 0; width /= 2) {
    mask ^= mask << width;
    value = (value >> width & mask) | (value & mask) << width;
  }
  return bits == 0 ? 0 : value >> (64 - bits);
}

}  // namespace warpmsm::util
