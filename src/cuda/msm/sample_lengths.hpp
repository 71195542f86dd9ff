// Looks at a few of a batch's scalars, so that the planner knows how long they are.
#pragma once

#include <span>
#include <vector>

#include "core/requests.hpp"
#include "cuda/gpu_group.hpp"
#include "plan/scalars/scalar_lengths.hpp"

namespace warpmsm::cuda {

/// Reading scalars that lie on the GPU means waiting for them. So they count as uniform, unless
/// they are one long row and it `may_wait`. Call it without the device's lock, so that nobody else
/// waits.
plan::ScalarLengths sample_lengths(const GpuGroup& gpu, std::span<const core::Row> rows,
                                   const core::Settings& settings, bool may_wait);

/// Waits for the stream, and gives the lengths of a sample of scalars on `device`, which is
/// current.
std::vector<int> lengths_on_gpu(const core::Group& group, Device& device, codec::ScalarView scalars,
                                const util::Sample& sample, Stream stream);

}  // namespace warpmsm::cuda
