// Decodes and checks points on the host, in whichever arithmetic a back end brings.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "codec/point_codec.hpp"
#include "core/requests.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

struct NoShortcut {
  std::vector<bool> operator()(const codec::PointView& range, const auto&... /*rest*/) const {
    return std::vector<bool>(range.size);
  }
};

/// Gives what `store` makes of each affine point. `in_subgroup` is asked about that, if the
/// validation calls for it.
///
/// shortcut(range, tests_subgroup, z_inverses, stored) is offered each range of the points first.
/// It may store any that it finds to be good, and returns which those are.
template <class G, class Fp, class Store, class InSubgroup, class Shortcut = NoShortcut>
auto decode_points(const core::Source& source, int threads, const util::Progress& progress,
                   const Store& store, const InSubgroup& in_subgroup,
                   const Shortcut& shortcut = {}) {
  const codec::PointView& encoded = source.points;
  const codec::Validation validation = source.validation;
  using Codec = codec::PointCodec<G, Fp>;
  using F = typename Codec::F;
  const bool tests_subgroup = validation == codec::Validation::kSubgroup &&
                              G::kSubgroupTest != math::SubgroupTest::kNotNeeded;
  auto points =
      util::large_vector<std::invoke_result_t<Store, typename Codec::Affine>>(encoded.size);
  const auto decode = [&](std::size_t i, const F* z_inverse) {
    typename Codec::Affine point;
    const codec::PointFault fault =
        Codec::decode(encoded[i], encoded.format, validation, z_inverse, point);
    points[i] = store(point);
    if (fault != codec::PointFault::kNone || !tests_subgroup) return fault;
    return in_subgroup(points[i]) ? fault : codec::PointFault::kOutsideSubgroup;
  };

  // Decompressing and the subgroup check each cost a hundred times the rest, so far fewer points
  // are worth a thread.
  const std::size_t few = encoded.size < std::size_t{1024} * threads ? 16 : 64;
  const std::size_t grain = encoded.format.compressed || tests_subgroup ? few : 1024;
  // The lowest bad point, as index << 8 | fault.
  std::atomic<std::size_t> first_fault = encoded.size << 8;
  util::parallel_ranges(
      encoded.size, grain, threads,
      [&](std::size_t begin, std::size_t end) {
        if (begin > first_fault >> 8) return;
        const bool is_jacobian = encoded.format.flags == codec::Flags::kJacobian;
        std::vector<F> z_inverses(is_jacobian ? end - begin : 0);
        if (is_jacobian) {
          Codec::invert_zs(encoded[begin], encoded.stride, end - begin, z_inverses.data());
        }
        const std::vector<bool> done =
            shortcut(encoded.slice(begin, end - begin), tests_subgroup,
                     is_jacobian ? z_inverses.data() : nullptr, &points[begin]);
        for (std::size_t i = begin; i < std::min(end, first_fault >> 8); ++i) {
          if (done[i - begin]) continue;
          const codec::PointFault fault = decode(i, is_jacobian ? &z_inverses[i - begin] : nullptr);
          if (fault == codec::PointFault::kNone) continue;
          const std::size_t found = i << 8 | static_cast<std::size_t>(fault);
          std::size_t known = first_fault;
          while (found < known && !first_fault.compare_exchange_weak(known, found)) {
          }
        }
      },
      progress);
  if (const std::size_t index = first_fault >> 8; index < encoded.size) {
    throw codec::BadPoint(source.first_index + index,
                          static_cast<codec::PointFault>(first_fault & 0xff));
  }
  return points;
}

}  // namespace warpmsm::host
