#include "support/portable_lanes.hpp"

#include <cstdint>
#include <cstring>

namespace warpmsm::testing {

using math::kLanes;

/// An instruction reads only these bits of each factor.
constexpr std::uint64_t kLow52 = (std::uint64_t{1} << 52) - 1;

void PortableLanes::add_low_product(Vector& sum, const Vector& a, const Vector& b) {
  for (int lane = 0; lane < kLanes; ++lane) sum[lane] += a[lane] * b[lane] & kLow52;
}

void PortableLanes::add_high_product(Vector& sum, const Vector& a, const Vector& b) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const __uint128_t product = __uint128_t{a[lane] & kLow52} * (b[lane] & kLow52);
    sum[lane] += static_cast<std::uint64_t>(product >> 52);
  }
}

void PortableLanes::gather(const math::Eight<const void*>& sources, std::size_t offset,
                           Vector& first, Vector& second) {
  for (int lane = 0; lane < kLanes; ++lane) {
    std::uint64_t words[2];
    std::memcpy(words, static_cast<const char*>(sources[lane]) + offset, sizeof words);
    first[lane] = words[0];
    second[lane] = words[1];
  }
}

void PortableLanes::scatter(const math::Eight<void*>& places, std::size_t offset,
                            const Vector& first, const Vector& second) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const std::uint64_t words[]{first[lane], second[lane]};
    std::memcpy(static_cast<char*>(places[lane]) + offset, words, sizeof words);
  }
}

math::LaneMask PortableLanes::zeros(const Vector& a) {
  math::LaneMask mask;
  for (int lane = 0; lane < kLanes; ++lane) mask.set(lane, a[lane] == 0);
  return mask;
}

}  // namespace warpmsm::testing
