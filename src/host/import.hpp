// Decodes and checks bases on the host.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include "core/codecs.hpp"
#include "host/parallel.hpp"

namespace warpmsm::host {

template <class G, class F>
std::vector<math::Affine<F>> import_points(core::PointView encoded, core::Validation validation,
                                           int threads) {
  std::vector<math::Affine<F>> points(encoded.size);
  const auto decode = [&](std::size_t i) {
    return core::PointCodec<G, F>::decode(encoded[i], encoded.format, validation, points[i]);
  };

  // A square root costs a hundred times a check, so far fewer are worth a thread.
  const std::size_t grain = encoded.format.compressed ? 16 : 1024;
  std::atomic<std::size_t> first_bad = encoded.size;
  parallel_ranges(encoded.size, grain, threads, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < std::min(end, first_bad.load()); ++i) {
      if (decode(i) == core::PointFault::kNone) continue;
      std::size_t known = first_bad;
      while (i < known && !first_bad.compare_exchange_weak(known, i)) {
      }
    }
  });
  if (first_bad < encoded.size) core::refuse_point(first_bad, decode(first_bad));
  return points;
}

}  // namespace warpmsm::host
