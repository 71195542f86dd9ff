// A point that does not decode is most often a good point in another format.
#pragma once

#include <string_view>

#include "codec/formats.hpp"
#include "core/group.hpp"

namespace warpmsm::api {

/// Names the format that was assumed, and any other in which the points would decode. An empty
/// format is "raw".
[[noreturn]] void refuse_with_advice(const codec::BadPoint& bad, const core::Group& group,
                                     codec::PointView points, std::string_view format);

/// Runs `work`, which decodes the caller's points.
template <class Work>
auto advising_on_format(const core::Group& group, codec::PointView points, std::string_view format,
                        const Work& work) {
  try {
    return work();
  } catch (const codec::BadPoint& bad) {
    refuse_with_advice(bad, group, points, format);
  }
}

}  // namespace warpmsm::api
