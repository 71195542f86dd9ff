// The GPU back end, as the rest of the library sees it: no CUDA header is needed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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

/// Of the current GPU, with all its memory as the budget.
core::GpuTraits traits_of(const core::Group& group, FindKernels kernels, core::Form form);

/// The ordinals of the GPUs that can run this build.
std::vector<int> usable_devices();

void release_scratch();

/// The GPU whose memory holds `address`, if any does.
std::optional<int> gpu_holding(const void* address);

/// Copies the caller's GPU memory, once the work on `stream`, or the default stream, is done.
void download(std::span<std::uint8_t> to, const void* from, int gpu, void* stream);

}  // namespace warpmsm::cuda
