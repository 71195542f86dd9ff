// What every planner is told. A planner is a pure function of sizes, so it is tested without a GPU.
#pragma once

#include <cstdint>
#include <optional>

#include "math/groups/group_info.hpp"
#include "plan/gpu/scratch_layouts.hpp"
#include "plan/gpu/tuning.hpp"
#include "plan/scalars/recoding.hpp"
#include "plan/scalars/scalar_lengths.hpp"
#include "util/rounding.hpp"

namespace warpmsm::plan {

/// The most terms in one call, or one set of bases. Sums of sizes and of bytes then stay far below
/// 2^64.
inline constexpr std::uint64_t kMaxTerms = std::uint64_t{1} << 40;

inline constexpr std::uint64_t kNoLimit = ~std::uint64_t{0};

enum class CpuMethod : std::uint8_t { kStraus, kDigitTables, kAffineBuckets, kProjectiveBuckets };

/// Forces choices of the planners, so that small tests reach the paths of large jobs. Zero, or no
/// value, leaves a choice free.
struct Overrides {
  /// With a table this is the table's window, and the table is then always used.
  int window = 0;
  // These force the members of GpuPlan with the same names.
  int sets_per_pass = 0;
  std::uint32_t rows_per_pass = 0;
  std::uint32_t first_chunk = 0;
  std::uint32_t max_chunk = 0;
  std::uint32_t slices = 0;
  std::uint32_t segment_length = 0;
  /// The form of a GPU's resident bases, in a group that has two.
  std::optional<math::Form> form{};
  /// Keeps a GPU's bases on the host, though they would fit.
  bool streams_bases = false;
  /// Replaces the tuning's choice, if the bases' form has that method.
  std::optional<GpuMethod> gpu_method{};
  std::optional<CpuMethod> cpu_method{};
  /// This applies wherever the job could take GLV.
  std::optional<bool> glv{};
  std::optional<bool> sorts_by_counting{};
  /// Whether a GPU cuts a batch at every power of two of its rows' lengths, or at none.
  std::optional<bool> cuts_into_classes{};
};

/// A batch of MSMs, each of which is called a row. One MSM is a batch of one row.
struct Job {
  /// The terms of all the rows together. Each row has at least one.
  std::uint64_t terms;
  std::uint64_t rows = 1;
  math::Form form = math::Form::kWeierstrass;
  /// The table that the bases hold. Rows too short for its window go without it.
  Recoding table{};
  /// The width of narrow scalars, with their sign. Zero for scalars as wide as r.
  int scalar_bits = 0;
  /// Whether the points, and the scalars, must cross the bus to a GPU.
  bool streams_points = false;
  bool streams_scalars = true;
  InputBytes input{};
  /// How many points are resident on the GPU, those of the table included.
  std::uint64_t stored_points = 0;
  /// How many of the points a GPU is to test for the subgroup.
  std::uint64_t tested_points = 0;
  /// Null for uniform scalars. Only a GPU's planner uses it: the CPU looks at every scalar.
  const ScalarLengths* lengths = nullptr;

  int bits(const math::GroupInfo& group) const {
    return scalar_bits != 0 ? scalar_bits : group.scalar_bits;
  }
};

}  // namespace warpmsm::plan
