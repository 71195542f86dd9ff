// The tuning in force for each card and group.
#pragma once

#include "api/registry.hpp"
#include "plan/gpu/tuning.hpp"

namespace warpmsm::api {

/// The last that this process kept, or else the saved one, or else the defaults. The file is read
/// only the first time.
plan::Tuning tuning_for(const GroupEntry& group, const cuda::Card& card);

/// Puts it in force, and saves it. A failure to save is a warning.
void keep_tuning(const GroupEntry& group, const cuda::Card& card, const plan::Tuning& tuning);

}  // namespace warpmsm::api
