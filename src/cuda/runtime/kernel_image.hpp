#pragma once

namespace warpmsm::cuda {

/// Throws DeviceError if this build has no code that the current device can run, or if its driver
/// might miscompile that code. The device's `capability` is such as 86, for 8.6.
void require_kernel_image(int capability);

}  // namespace warpmsm::cuda
