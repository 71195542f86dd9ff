// Where a build has no machine code for a GPU, the driver compiles the build's PTX. For Blackwell,
// drivers before CUDA 13.3 may do so with the fault that cmake/Blackwell.cmake describes.
#pragma once

#include <string_view>

namespace warpmsm::cuda {

/// What decides whether the driver compiles a GPU's kernels, and whether it does so correctly. No
/// call tells whether it has compiled a kernel, so that is worked out by CUDA's documented rules.
struct KernelLoading {
  int capability;                     ///< The GPU's, such as 120 for 12.0.
  int driver;                         ///< The driver's CUDA, such as 13030 for 13.3.
  std::string_view blackwell_code;    ///< The build's machine code from 100 up, such as "100;120a".
  std::string_view forcing_variable;  ///< A variable that makes the driver ignore it, or empty.
};

/// How this process would load this build's kernels on a GPU of that capability.
KernelLoading kernel_loading(int capability);

/// Throws DeviceError, which says what to do, if the driver would compile the kernels and might
/// miscompile them.
void refuse_faulty_driver_compiler(const KernelLoading& loading);

/// Throws DeviceError if this build has no code that the current device can run, or if its driver
/// might miscompile that code. The device's `capability` is such as 86, for 8.6.
void require_kernel_image(int capability);

}  // namespace warpmsm::cuda
