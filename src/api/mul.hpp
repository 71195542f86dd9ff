#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "warpmsm/warpmsm.hpp"

namespace warpmsm::api {

/// warpmsm::mul, into the room that `find_room` gives for that many raw points.
void mul_into(std::string_view group, Bytes points, Bytes scalars, const Options& options,
              const std::function<std::uint8_t*(std::size_t count)>& find_room);

}  // namespace warpmsm::api
