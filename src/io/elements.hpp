#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace warpmsm::io {

/// Encoded points or scalars, end to end.
struct Elements {
  std::span<const std::uint8_t> bytes;
  std::size_t bytes_each;
  std::string_view group{};
};

}  // namespace warpmsm::io
