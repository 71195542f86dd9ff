#pragma once

#include "core/backend.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::api {

/// Checks the options that tune a back end, and fills in their defaults.
core::Settings settings_from(const Options& options);

}  // namespace warpmsm::api
