// The GPU back end, as the rest of the library sees it: no CUDA header is needed.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/backend.hpp"

namespace warpmsm::cuda {

class Kernels;
using FindKernels = const Kernels& (*)(core::Form);

/// Defined in each group's own translation unit.
template <class G>
const Kernels& kernels_of(core::Form form);

/// On the GPU with that ordinal, or the current one. A DeviceError says why it cannot be used.
std::unique_ptr<core::Backend> open(const core::Group& group, FindKernels kernels,
                                    std::optional<int> ordinal);

/// The ordinals of the GPUs that can run this build.
std::vector<int> usable_devices();

void release_scratch();

}  // namespace warpmsm::cuda
