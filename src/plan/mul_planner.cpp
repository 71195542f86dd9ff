#include "plan/mul_planner.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "plan/cpu/cpu_costs.hpp"
#include "plan/gpu/subset_planner.hpp"
#include "plan/scalars/window_table.hpp"

namespace warpmsm::plan {
namespace {

/// A larger table would miss the caches by more than its fewer additions save.
constexpr int kMaxTableWindow = 16;

/// Enough that each worker's inversion is shared by 64 products.
constexpr std::uint64_t kMaxChunk = 1 << 21;

/// The cost of one product by a chain, in additions. GLV halves the doublings, which cost 0.7 each.
double chain_cost(const math::GroupInfo& group, const MulJob& job) {
  if (job.narrow_bits != 0) return 10 + 0.9 * job.narrow_bits;
  return group.scalar_bits * (group.has_glv() ? 0.6 : 1.2);
}

/// The share of a full scalar's work that these take on average. GLV leaves a full one half as
/// long.
double fullness(const math::GroupInfo& group, const MulJob& job, std::span<const int> lengths) {
  const int full =
      job.narrow_bits != 0 ? job.narrow_bits : group.scalar_bits / (group.has_glv() ? 2 : 1);
  // A sample may have missed a few full scalars among many zeros, so it counts half of one more.
  double bits = lengths.size() < job.products ? 0.5 * full : 0;
  for (const int length : lengths) bits += std::min(length, full);
  return lengths.empty() ? 1 : bits / full / static_cast<double>(lengths.size());
}

/// `cost` is that of building a table and using it, to be compared with `cost_of_chains`.
MulPlan cheaper_method(const math::GroupInfo& group, const MulJob& job, const Overrides& overrides,
                       double cost_of_chains, const std::function<double(const Recoding&)>& cost) {
  if (job.has_one_point && overrides.window != 0) {
    return {MulMethod::kWindowTable, window_table(group, overrides.window, job.narrow_bits)};
  }
  if (job.has_one_scalar) return {MulMethod::kOneChain};
  MulPlan best{MulMethod::kChainEach};
  double least = cost_of_chains;
  for (int window = kMinWindow; job.has_one_point && window <= kMaxTableWindow; ++window) {
    const Recoding table = window_table(group, window, job.narrow_bits);
    if (table.buckets > job.products || cost(table) >= least) continue;
    least = cost(table);
    best = {MulMethod::kWindowTable, table};
  }
  return best;
}

MulPlan plan_gpu_products(const math::GroupInfo& group, const MulJob& job, const GpuTraits& gpu,
                          const Overrides& overrides) {
  MulScratchShape scratch{group.stored_bytes(group.native_form), group.sum_bytes(), job.input,
                          job.has_one_point};
  scratch.addends = job.addends;
  const auto table_bytes = [&](const Recoding& table) {
    return entries_in(table) * bytes_for_each(scratch, &MulScratchShape::table_entries);
  };
  const auto waves = [&](std::uint64_t workers) {
    return static_cast<double>(util::divide_up(workers, gpu.wave(group)));
  };
  const double cost_of_chains = waves(job.products) * chain_cost(group, job);
  MulPlan plan = cheaper_method(group, job, overrides, cost_of_chains, [&](const Recoding& table) {
    if (table_bytes(table) > gpu.budget / 2) return cost_of_chains;
    return (waves(job.products) + waves(table.buckets) * table.window) * table.windows +
           gpu.tuning.inversion_cost;
  });

  scratch.table_entries = entries_in(plan.table);
  const std::uint64_t left = gpu.budget - std::min(gpu.budget, bytes_of(scratch));
  const std::uint64_t largest = overrides.max_chunk != 0 ? overrides.max_chunk : kMaxChunk;
  scratch.chunk_products =
      std::clamp<std::uint64_t>(left / bytes_for_each(scratch, &MulScratchShape::chunk_products), 1,
                                std::min(largest, job.products));
  plan.scratch = scratch;
  return plan;
}

}  // namespace

MulPlan plan_cpu_mul(const math::GroupInfo& group, const MulJob& job, std::span<const int> lengths,
                     bool has_lanes, const Overrides& overrides) {
  // A short scalar has a short chain, and few digits, but a table is as dear as for full ones.
  const double products = static_cast<double>(job.products) * fullness(group, job, lengths);
  const double in_lanes = has_lanes ? 0.3 : 1;  // This is an estimate.
  const AffineCosts affine = affine_costs(has_lanes);
  return cheaper_method(
      group, job, overrides, products * in_lanes * chain_cost(group, job), [&](const auto& table) {
        // An entry is an addition into new memory. Making and using them each end in small batches.
        const double column = affine.addition * (products + 1.25 * table.buckets) + table.window;
        return column * table.windows + affine.batch * (table.window + std::log2(table.windows));
      });
}

MulPlan plan_gpu_mul(const math::GroupInfo& group, const MulJob& job, const GpuTraits& gpu,
                     const Overrides& overrides) {
  return plan_beside_subsets(group, job.tested_points, gpu, overrides, [&](const GpuTraits& left) {
    return plan_gpu_products(group, job, left, overrides);
  });
}

}  // namespace warpmsm::plan
