// Runs a grid a block at a time. Each thread is a fiber, which goes on until it must wait for
// others.
#pragma once

#include <array>
#include <functional>

#include "cuda_language.hpp"

namespace harness {

inline constexpr unsigned kWarpLanes = 32;
inline constexpr unsigned kMaxBlockThreads = 1024;

/// Only one grid may run at a time in the process. If it `miscomputes`, it does so in block 0.
void run_grid(Grid grid, bool miscomputes, const std::function<void()>& thread);

/// Does one instruction for the lanes in the mask, which have each brought their operands.
using Operands = std::array<void*, kWarpLanes>;
using WarpInstruction = void (*)(unsigned lanes, const Operands& operands);

/// Waits until every lane of the mask has either ended or called this with the same mask. The
/// instruction then runs once, for those that have not ended.
void meet(unsigned mask, WarpInstruction instruction, void* operands);

template <class Visit>
void for_each_lane(unsigned lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

}  // namespace harness
