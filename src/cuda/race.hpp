// Which arithmetic is faster depends on the card, so each card is asked. Both accumulation kernels
// make some dozen additions on one SM, with enough warps to keep it busy. The rest of the card
// stays idle, which keeps the race short, and means that it sees the arithmetic and not the memory.
#pragma once

#include <cstdint>
#include <optional>

#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

/// Runs the race, unless these kernels have already had it on this card. Gives nothing if the card
/// lacks the tensor method, or if `memory_limit` has no room for the race's 100 to 170 KB.
std::optional<RaceTimes> race(const GpuGroup& gpu, std::uint64_t memory_limit);

}  // namespace warpmsm::cuda
