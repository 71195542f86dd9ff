#pragma once

#include <cstdint>

#include "api/registry.hpp"
#include "util/parallel.hpp"

namespace warpmsm::api {

/// Writes points of the host's memory end to end in another format. Throws a codec::BadPoint for
/// the first that is bad.
inline void recode_points(const GroupEntry& entry, codec::PointView points,
                          codec::Validation validation, codec::PointFormat format, std::uint8_t* to,
                          int threads) {
  // Decompressing costs a hundred times the rest, so far fewer points are worth a thread.
  const std::size_t in_task = points.format.compressed ? 16 : 1024;
  const std::size_t bad =
      util::find_first(points.size, in_task, threads, {}, [&](std::size_t begin, std::size_t end) {
        return begin + entry.recode_on_cpu(entry.group, points.slice(begin, end - begin),
                                           validation, format, to + begin * format.bytes);
      });
  if (bad < points.size)
    throw codec::BadPoint(bad, entry.group.check(points[bad], points.format, validation));
}

}  // namespace warpmsm::api
