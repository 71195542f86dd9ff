// A download that was interrupted often leaves zeros, which read as points at infinity. These
// refuse them wherever a setup can have none. `label` begins the error.
#pragma once

#include <cstddef>
#include <string_view>

#include "io/elements.hpp"

namespace warpmsm::io {

bool is_zeroed(ByteSpan point);

void require_finite(const Points& points, std::string_view label);

/// Checks the Lagrange basis of `count` points from `first`. If `powers` show that tau is 1, as
/// before a ceremony's first contribution, all but its first point may be infinity.
void require_lagrange_basis(const Points& points, std::size_t first, std::size_t count,
                            const Points& powers, std::string_view label);

}  // namespace warpmsm::io
