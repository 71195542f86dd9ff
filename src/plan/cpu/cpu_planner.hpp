// Decides how the CPU runs an MSM, and shares it among threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plan/scalars/subsets.hpp"
#include "plan/table_planner.hpp"

namespace warpmsm::plan {

/// The additions that share an inversion, which then adds 1% to each, or 3% in the lanes. Twice as
/// many are no faster, for the L2 cache.
inline constexpr std::size_t kAffineBatch = 1024;

struct CpuTraits {
  int threads;
  /// Whether it has the eight-lane arithmetic.
  bool has_lanes = false;
};

/// A long row goes chunk by chunk. That costs under 8%, and keeps the working memory below what the
/// scalars themselves take.
std::size_t cpu_chunk_terms(std::size_t terms, const Recoding& table, const Overrides& overrides);

/// A job's `scalar_bits`, for scalars of that many bits. Nearly full ones count as full.
inline int narrow_bits(const math::GroupInfo& group, int bits) {
  return 4 * bits < 3 * group.scalar_bits ? bits : 0;
}

struct CpuPlan {
  CpuMethod method;
  /// Whether each scalar is split into two halves, which `recoding` is then for.
  bool glv;
  /// For Straus's method, only its window counts.
  Recoding recoding;
  int threads;
  /// The time on uniform scalars, in mixed additions.
  double cost;
};

CpuPlan plan_cpu(const math::GroupInfo& group, const Job& job, CpuTraits cpu,
                 const Overrides& overrides);

/// The table for that many bases on the CPU. "auto" keeps it within `budget` bytes.
Recoding plan_cpu_table(const math::GroupInfo& group, std::uint64_t bases, TableRequest request,
                        std::uint64_t budget, CpuTraits cpu, const Overrides& overrides);

/// For the subgroup test.
struct CpuSubsetPlan {
  SubsetDigits digits;
  int threads;
};

CpuSubsetPlan plan_cpu_subsets(const math::GroupInfo& group, std::uint64_t points, CpuTraits cpu);

/// The digits that some of the terms have for one set of buckets.
struct SetPart {
  int set;
  std::uint64_t first_term;
  std::uint64_t terms;
};

/// What a thread does at one go, with buckets for each part.
using CpuTask = std::vector<SetPart>;

/// Tasks that give every thread the same work, if each takes the next when it is free.
std::vector<CpuTask> share_work(int threads, int sets, std::uint32_t buckets_in_set,
                                std::uint64_t terms);

}  // namespace warpmsm::plan
