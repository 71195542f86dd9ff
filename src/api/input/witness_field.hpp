// Keeps a witness from being summed in a group of another order. This needs only the public API.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace warpmsm::api {

/// A little-endian order, in hexadecimal.
std::string field_name(std::span<const std::uint8_t> order);

/// `field` is the name of the witness's.
void require_field_of(std::string_view group, std::string_view field);

}  // namespace warpmsm::api
