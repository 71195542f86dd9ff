// Decodes and checks points for the CPU back end.
#pragma once

#include <cstddef>
#include <vector>

#include "host/cpu/lanes/lane_kernels.hpp"
#include "host/cpu/native_points.hpp"
#include "host/cpu/subgroup_tester.hpp"
#include "host/decode_points.hpp"

namespace warpmsm::host {

/// The shortcut of decode_points, which leaves the identity and any eight that have a fault.
template <class G>
std::vector<bool> decode_in_lanes(const LaneKernels<G>& lanes, const codec::PointView& encoded,
                                  const FastField<G>* z_inverses, DecodedPoint<G>* points) {
  using Codec = codec::PointCodec<G, math::Fp<typename G::Base, math::Limbs64>>;
  std::vector<typename Codec::Reading> readings(encoded.size);
  std::vector<bool> done = in_eights(
      encoded.size,
      [&](std::size_t i) {
        const auto* z_inverse = z_inverses != nullptr ? z_inverses + i : nullptr;
        readings[i] = Codec::read(encoded[i], encoded.format, z_inverse, points[i]);
        return readings[i].is_finite && readings[i].is_in_range;
      },
      [&](const Items& items) {
        return lanes.complete_and_check(pick(points, items), encoded.format.compressed);
      });
  for (std::size_t i = 0; i < encoded.size; ++i) {
    done[i] = done[i] && Codec::take_sign(points[i], encoded.format, readings[i].sign);
  }
  return done;
}

/// Gives a DecodedPoint for each.
template <class G>
auto decode_native(const math::GroupInfo& group, const core::Source& source,
                   const LaneKernels<G>* lanes, int threads, const util::Progress& progress) {
  const bool has_arithmetic =
      source.validation != codec::Validation::kNone || source.points.format.compressed;
  return decode_points<G, math::Fp<typename G::Base, math::Limbs64>>(
      source, threads, progress, [](const auto& point) { return point; },
      [&](auto bases, const util::Progress& testing) {
        return SubgroupTester<G>(group, lanes, threads).first_outsider(bases, testing);
      },
      [&](const codec::PointView& range, const auto&... rest) {
        return lanes != nullptr && has_arithmetic ? decode_in_lanes(*lanes, range, rest...)
                                                  : std::vector<bool>(range.size);
      });
}

}  // namespace warpmsm::host
