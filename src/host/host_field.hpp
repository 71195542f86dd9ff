// What the two back ends on the host share of a scalar field.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/backend.hpp"

namespace warpmsm::host {

/// Gives `count` scalars in that format, which fill(bytes) writes. Their lengths are left unset.
core::KeptScalars make_scalars(std::uint64_t count, codec::ScalarFormat format,
                               const std::function<void(std::uint8_t*)>& fill);

/// Throws OutOfMemory if that many bytes could not fit the machine. The kernel might grant them,
/// and then end the process. `what` needs them, such as "a domain of size", and `count` follows it.
void require_room(std::string_view what, std::uint64_t count, std::uint64_t bytes);

/// Runs the levels as lists of products, by that back end.
void transform_by_products(const core::Group& group, const core::Backend& backend,
                           const core::PointLevels& work, const core::Settings& settings);

}  // namespace warpmsm::host
