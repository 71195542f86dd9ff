// Small jobs with known answers, which a card must get right before its kernels are trusted. They
// catch what the curve's equation cannot: a wrong digit or a wrong sort gives a wrong point that
// is still on the curve.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

enum class SelfTest : std::uint8_t {
  kIntegerMsm,
  kAffineMsm,
  kTensorMsm,
  kSubsetSums,
  kChainProducts,
  kWindowProducts,
  kScalarTransforms,
  kPointTransforms
};

/// Words for what the test covers in that form, such as "the affine method".
std::string subject_of(const GpuGroup& gpu, SelfTest test);

/// Runs the test, unless these kernels have already had it on this card. Throws WrongResult if they
/// failed it, then or now. It keeps to `memory_limit`, down to 64 KiB, or for the subsets to
/// plan::kLeastBudgetForSubsets.
void require_self_test(const GpuGroup& gpu, SelfTest test, std::uint64_t memory_limit);

/// Throws WrongResult if the kernels have had the test and failed it. It runs nothing.
void refuse_if_failed(const GpuGroup& gpu, SelfTest test);

/// Runs the race of race.cpp, unless these kernels have already had it on this card. Gives nothing
/// if the card lacks the tensor method, or if `memory_limit` has no room for the race's 100 to 170
/// KB.
std::optional<RaceTimes> race(const GpuGroup& gpu, std::uint64_t memory_limit);

}  // namespace warpmsm::cuda
