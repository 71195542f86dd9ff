// Checks what users ask of a Domain.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/group.hpp"
#include "core/transform.hpp"
#include "warpmsm/domain.hpp"

namespace warpmsm::api {

core::Roots roots_from(const core::Group& group, std::size_t size, const DomainOptions& options);

core::Transform transform_from(const core::Group& group, const NttOptions& options,
                               bool is_inverse);

/// How many results that many `elements` give. Where `may_pad`, a short row gives a whole one.
std::uint64_t count_results(const core::Roots& roots, const core::Transform& transform,
                            std::size_t given, std::string_view elements, bool may_pad);

}  // namespace warpmsm::api
