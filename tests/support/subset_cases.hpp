// Points whose sums by subset are known, and of which many lie outside the subgroup.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

#include "api/registry.hpp"
#include "plan/scalars/subsets.hpp"
#include "util/random_stream.hpp"

namespace warpmsm::testing {

/// On BLS12-377 G1, (2, 3) has the order 6, so its multiples include points with x = 0 and with
/// y = 0. On ed25519, (0, -1) has the order 2. Other groups get multiples of the generator alone.
inline math::RawPoint point_of_small_order(const math::GroupInfo& group) {
  math::RawPoint point = group.identity();
  const auto y = point.begin() + std::ssize(point) / 2;
  if (group.name == "bls12_377_g1") {
    point.front() = 2;
    *y = 3;
  } else if (group.name == "ed25519") {
    std::fill(y, point.end(), 0xff);
    *y = 0xec;
    point.back() = 0x7f;
  }
  return point;
}

struct SubsetCase {
  /// Point i is (i % 5) * G + i * T, where T has a small order. So equal and opposite points and
  /// the identity all meet in the buckets.
  SubsetCase(const core::Group& group, std::size_t count)
      : sums(plan::kSubsets, group.info().identity()) {
    math::RawPoint member;
    math::RawPoint small = group.info().identity();
    for (std::size_t i = 0; i < count; ++i) {
      member = i % 5 == 0 ? group.info().identity() : group.add(member, group.generator());
      const math::RawPoint point = group.add(member, small);
      small = group.add(small, point_of_small_order(group.info()));
      std::ranges::copy(point, std::back_inserter(points));
      const std::uint64_t bits = random.block(i / 8)[i % 8];
      for (int bit = 0; bit < plan::kSubsets; ++bit) {
        if ((bits >> bit & 1) != 0) sums[bit] = group.add(sums[bit], point);
      }
    }
  }

  util::RandomStream random{{1, 2, 3}};
  std::vector<std::uint8_t> points;
  std::vector<math::RawPoint> sums;
};

}  // namespace warpmsm::testing
