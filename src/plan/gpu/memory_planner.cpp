#include "plan/gpu/memory_planner.hpp"

#include <algorithm>

#include "plan/gpu/subset_planner.hpp"

namespace warpmsm::plan {
namespace {

/// An import's chunks are large enough to fill a GPU, and take at most about 400 MB of scratch.
constexpr std::uint64_t kMaxImportedPoints = 1 << 19;
constexpr std::uint64_t kMaxImportedMultiples = 1 << 21;

/// Bases stay on the host if they would leave an MSM under a quarter of the budget, unless that is
/// all that the MSM can use anyway.
constexpr std::uint64_t kScratchShare = 4;

/// Bases that are accepted must have room for any MSM, one with indices too.
constexpr std::uint64_t kMaxIndexBytes = 8;

std::uint64_t bucket_set_bytes(const Recoding& table) {
  return table.bucket_set ? 4 * (table.buckets + (std::uint64_t{1} << table.window) + 1) : 0;
}

/// `budget` is for the scratch alone.
ImportScratchShape import_scratch(bool resident, const math::GroupInfo& group, const Import& import,
                                  std::uint64_t budget, const Overrides& overrides) {
  const bool converts = import.converts(group);
  ImportScratchShape scratch{
      .encoded_bytes = import.staged_bytes,
      .decoded_bytes = converts ? group.stored_bytes(group.native_form) : 0,
      .multiples_bytes = converts ? import.multiples * group.sum_bytes() : 0,
      .outgoing_bytes = resident ? 0 : import.multiples * group.stored_bytes(import.form)};
  const std::uint64_t usual =
      overrides.max_chunk != 0
          ? overrides.max_chunk
          : std::min(kMaxImportedPoints, kMaxImportedMultiples / import.multiples);
  const std::uint64_t each = bytes_for_each(scratch, &ImportScratchShape::chunk_points);
  const std::uint64_t fitting =
      (budget - std::min(budget, bytes_of(scratch))) / std::max<std::uint64_t>(1, each);
  scratch.chunk_points = std::clamp<std::uint64_t>(fitting, 1, std::min(usual, import.points));
  return scratch;
}

ImportPlan plan_import_as(bool resident, const math::GroupInfo& group, const Import& import,
                          GpuTraits gpu, const Overrides& overrides) {
  const std::uint64_t stored_bytes = group.stored_bytes(import.form);
  const std::uint64_t kept_bytes =
      bucket_set_bytes(import.table) + (resident ? import.stored_points() * stored_bytes : 0);
  gpu.budget -= std::min(gpu.budget, kept_bytes);
  ImportPlan plan =
      plan_beside_subsets(group, import.tested_points, gpu, overrides, [&](const GpuTraits& left) {
        return ImportPlan{resident, kept_bytes,
                          import_scratch(resident, group, import, left.budget, overrides), 0};
      });

  const std::uint64_t per_base = import.table.points_per_base();
  const std::uint64_t streamed = resident ? 0 : per_base * stored_bytes;
  const Job msm{.terms = import.stored_points() / per_base,
                .form = import.form,
                .table = import.table,
                .streams_points = !resident,
                .input = {group.raw_scalar_bytes() + kMaxIndexBytes, 0, streamed, streamed}};
  plan.peak_bytes = plan.kept_bytes + std::max(bytes_of(plan.scratch),
                                               plan_gpu(group, msm, gpu, overrides).scratch_bytes);
  return plan;
}

}  // namespace

ImportPlan plan_import(const math::GroupInfo& group, const Import& import, const GpuTraits& gpu,
                       const Overrides& overrides) {
  if (import.stored_points() <= kMaxPointsOnGpu && !overrides.streams_bases) {
    const ImportPlan plan = plan_import_as(true, group, import, gpu, overrides);
    Import untested = import;  // The host can do the test, so that is no reason to stream.
    untested.tested_points = 0;
    const bool leaves_enough =
        plan.kept_bytes <= gpu.budget - gpu.budget / kScratchShare ||
        plan_import_as(true, group, untested, gpu.with_budget(kNoLimit), overrides).peak_bytes <=
            gpu.budget;
    if (leaves_enough && plan.peak_bytes <= gpu.budget) return plan;
  }
  return plan_import_as(false, group, import, gpu, overrides);
}

Recoding plan_gpu_table(const math::GroupInfo& group, const Job& bases, TableRequest request,
                        const GpuTraits& gpu, const Overrides& overrides) {
  const std::uint64_t points = gpu.budget / 3 / group.stored_bytes(bases.form);
  return plan_table(group, bases, request, std::min(points, kMaxPointsOnGpu), overrides,
                    [&](const Job& job, const Overrides& forced) {
                      return plan_gpu(group, job, gpu.with_budget(gpu.budget / 2), forced).cost;
                    });
}

std::uint64_t gpu_memory_needed(const math::GroupInfo& group, const Job& bases,
                                const GpuTraits& gpu, const Overrides& overrides) {
  if (bases.terms == 0) return 0;
  const GpuTraits roomy = gpu.with_budget(kNoLimit);
  const std::uint64_t raw = group.raw_point_bytes();
  const std::uint64_t tested = group.has_cofactor ? bases.terms : 0;
  const Import import{bases.terms,
                      raw,
                      bases.form,
                      bases.table,
                      static_cast<std::uint64_t>(bases.table.points_per_base()),
                      tested};
  const Job one_call{
      .terms = bases.terms,
      .form = group.native_form,
      .streams_points = true,
      .input = {group.raw_scalar_bytes(), raw, group.stored_bytes(group.native_form)},
      .tested_points = tested};
  return std::max(plan_import_as(true, group, import, roomy, overrides).peak_bytes,
                  plan_gpu(group, one_call, roomy, overrides).scratch_bytes);
}

}  // namespace warpmsm::plan
