// Decodes and checks bases on the host.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include "core/backend.hpp"
#include "core/parallel.hpp"
#include "core/point_codec.hpp"
#include "math/groups/parameters.hpp"

namespace warpmsm::host {

/// `in_subgroup` is asked about points of the curve, if the validation calls for it.
template <class G, class Fp, class InSubgroup>
auto import_points(const core::Source& source, int threads, const core::Progress& progress,
                   const InSubgroup& in_subgroup) {
  const core::PointView& encoded = source.points;
  const core::Validation validation = source.validation;
  using Codec = core::PointCodec<G, Fp>;
  const bool tests_subgroup =
      validation == core::Validation::kSubgroup && G::kFamily != math::Family::kPrimeOrder;
  std::vector<typename Codec::Affine> points(encoded.size);
  const auto decode = [&](std::size_t i) {
    const core::PointFault fault = Codec::decode(encoded[i], encoded.format, validation, points[i]);
    if (fault != core::PointFault::kNone || !tests_subgroup) return fault;
    return in_subgroup(points[i]) ? fault : core::PointFault::kOutsideSubgroup;
  };

  // Either costs a hundred times the rest, so far fewer points are worth a thread.
  const std::size_t grain = encoded.format.compressed || tests_subgroup ? 16 : 1024;
  std::atomic<std::size_t> first_bad = encoded.size;
  core::parallel_ranges(
      encoded.size, grain, threads,
      [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < std::min(end, first_bad.load()); ++i) {
          if (decode(i) == core::PointFault::kNone) continue;
          std::size_t known = first_bad;
          while (i < known && !first_bad.compare_exchange_weak(known, i)) {
          }
        }
      },
      progress);
  if (first_bad < encoded.size)
    core::refuse_point(source.first_index + first_bad, decode(first_bad));
  return points;
}

}  // namespace warpmsm::host
