// Decides what of a set of bases a GPU holds, and tells how much memory a job takes there.
#pragma once

#include <cstdint>

#include "plan/gpu/gpu_planner.hpp"
#include "plan/table_planner.hpp"

namespace warpmsm::plan {

/// Encoded points that are to become resident.
struct Import {
  std::uint64_t points;
  /// The size of one encoded point if they must cross the bus, and otherwise zero.
  std::uint64_t staged_bytes;
  math::Form form;
  Recoding table;
  /// How many stored points to compute from each. It is one if they are a whole table already.
  std::uint64_t multiples;
  /// How many of the points the GPU is to test for the subgroup.
  std::uint64_t tested_points = 0;

  std::uint64_t stored_points() const { return points * multiples; }
  bool converts(const math::GroupInfo& group) const {
    return multiples > 1 || form != group.native_form;
  }
};

struct ImportPlan {
  /// If this is false the points stay on the host, and stream to the GPU for each MSM.
  bool resident;
  /// The bytes that stay on the GPU after the import.
  std::uint64_t kept_bytes;
  ImportScratchShape scratch;
  /// The most bytes in use at any time, during later MSMs too. It is above the budget only if no
  /// plan fits.
  std::uint64_t peak_bytes;
};

/// `gpu.budget` is for the bases and the scratch together.
ImportPlan plan_import(const math::GroupInfo& group, const Import& import, const GpuTraits& gpu,
                       const Overrides& overrides);

/// The table for a GPU. "auto" leaves two thirds of `gpu.budget` to the scratch and the prover.
Recoding plan_gpu_table(const math::GroupInfo& group, const Job& bases, TableRequest request,
                        const GpuTraits& gpu, const Overrides& overrides);

/// The most that an MSM of that many raw terms takes on a GPU with room to spare, whether it is one
/// call or goes through resident bases, with the subgroup test.
std::uint64_t gpu_memory_needed(const math::GroupInfo& group, const Job& bases,
                                const GpuTraits& gpu, const Overrides& overrides);

}  // namespace warpmsm::plan
