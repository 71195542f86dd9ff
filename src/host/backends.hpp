// The two back ends that run on the host. Each group's own translation unit defines them.
#pragma once

#include <memory>

#include "core/backend.hpp"

namespace warpmsm::host {

template <class G>
std::unique_ptr<core::Backend> open_cpu(const core::GroupInfo& group);

template <class G>
std::unique_ptr<core::Backend> open_reference(const core::GroupInfo& group);

}  // namespace warpmsm::host
