// Decides how a list of products is computed.
#pragma once

#include <cstdint>
#include <span>

#include "plan/gpu/gpu_planner.hpp"

namespace warpmsm::plan {

/// A chain multiplies by doubling and adding; see math/scalar/chain.hpp. All the products share one
/// chain if they share a scalar, and may share a table if they share a point.
enum class MulMethod : std::uint8_t { kOneChain, kChainEach, kWindowTable };

struct MulJob {
  std::uint64_t products;
  bool has_one_point;
  bool has_one_scalar;
  /// The width of the scalars' format if it is a machine integer, and otherwise zero.
  int narrow_bits = 0;
  InputBytes input{};
  Addends addends{};
  /// How many of the points, or of the addends, a GPU is to test for the subgroup.
  std::uint64_t tested_points = 0;
};

struct MulPlan {
  MulMethod method;
  /// See window_table.hpp.
  Recoding table{};
  /// This is for a GPU. Its size is above the budget only if no plan fits.
  MulScratchShape scratch{};
};

/// `lengths` are those of a sample of the scalars, in bits. It is empty if they are taken to be
/// full.
MulPlan plan_cpu_mul(const math::GroupInfo& group, const MulJob& job, std::span<const int> lengths,
                     bool has_lanes, const Overrides& overrides);
MulPlan plan_gpu_mul(const math::GroupInfo& group, const MulJob& job, const GpuTraits& gpu,
                     const Overrides& overrides);

}  // namespace warpmsm::plan
