// What the comparisons share.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "host/cpu/lanes/eights.hpp"
#include "host/reference/barrett.hpp"

namespace warpmsm::bench {

using ByteVector = std::vector<std::uint8_t>;

/// Whether a result was wrong, or a goal was missed.
inline bool any_failed = false;

inline bool has_lanes() {
  return __builtin_cpu_supports("avx512ifma") && host::lanes_are_allowed();
}

/// Raw elements of the field, in Montgomery form.
template <class Params>
ByteVector to_montgomery(ByteVector bytes) {
  using F = math::BarrettFp<Params>;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(typename F::Int)) {
    const auto value = F::from_integer(math::load<typename F::Int>(&bytes[at]));
    const auto scaled = (value * F::from_integer(F::M::kR)).to_integer();
    std::memcpy(&bytes[at], &scaled, sizeof scaled);
  }
  return bytes;
}

void register_ed25519();
void register_transforms();

}  // namespace warpmsm::bench
