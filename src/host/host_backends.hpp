// The two back ends that run on the host. cpu/ and reference/ define these for each group.
#pragma once

#include <memory>

#include "core/backend.hpp"

namespace warpmsm::host {

template <class G>
class LaneKernels;

/// With this processor's lanes, if it has any.
template <class G>
std::unique_ptr<core::Backend> open_cpu(const core::Group& group);

/// Null is for no lanes.
template <class G>
std::unique_ptr<core::Backend> open_cpu_on(const core::Group& group, const LaneKernels<G>* lanes);

template <class G>
std::unique_ptr<core::Backend> open_reference(const core::Group& group);

}  // namespace warpmsm::host
