// Takes an Edwards curve's decoded points to the curve on which the CPU adds them in batches.
#pragma once

#include <cstddef>

#include "host/cpu/lanes/lane_kernels.hpp"
#include "host/decode_points.hpp"
#include "math/curve/batch_inversion.hpp"

namespace warpmsm::host {

template <math::IsEdwards G>
util::LargeVector<BatchPoint<G>> images_of(Spaced<DecodedPoint<G>> points,
                                           const LaneKernels<G>* lanes, int threads,
                                           const util::Progress& progress) {
  constexpr std::size_t kPointsPerInversion = 512;
  auto images = util::large_vector<BatchPoint<G>>(points.size);
  util::parallel_ranges(
      points.size, kPointsPerInversion, threads,
      [&](std::size_t begin, std::size_t end) {
        const Spaced<DecodedPoint<G>> some = points.slice(begin, end - begin);
        if (lanes != nullptr && some.size >= math::kLanes) {
          lanes->write_images(some, &images[begin]);
        } else {
          math::convert_batch<BatchForm<G>>(some, some.size, &images[begin]);
        }
      },
      progress.part(0, 1));
  return images;
}

/// The points of any group in BatchForm.
template <class G>
util::LargeVector<BatchPoint<G>> to_batch_form(util::LargeVector<DecodedPoint<G>> points,
                                               [[maybe_unused]] const LaneKernels<G>* lanes,
                                               [[maybe_unused]] int threads,
                                               [[maybe_unused]] const util::Progress& progress) {
  if constexpr (math::IsEdwards<G>) {
    return images_of<G>({points.data(), points.size()}, lanes, threads, progress);
  } else {
    return points;
  }
}

}  // namespace warpmsm::host
