// What the two back ends on the host share of a scalar field.
#pragma once

#include <cstdint>
#include <functional>

#include "core/backend.hpp"

namespace warpmsm::host {

/// Gives `count` scalars in that format, which fill(bytes) writes.
core::KeptScalars make_scalars(const core::Group& group, std::uint64_t count,
                               codec::ScalarFormat format,
                               const std::function<void(std::uint8_t*)>& fill);

/// Throws OutOfMemory if a domain that needs this many bytes could not fit the machine.
void require_room_for_domain(const core::Roots& roots, std::uint64_t bytes);

/// Runs the levels as lists of products, by that back end.
void transform_by_products(const core::Group& group, const core::Backend& backend,
                           const core::PointLevels& work, const core::Settings& settings);

}  // namespace warpmsm::host
