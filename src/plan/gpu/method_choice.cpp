#include "plan/gpu/method_choice.hpp"

#include "util/text.hpp"

namespace warpmsm::plan {
namespace {

/// The tensor method waits on shared memory, and gains only where a scheduler has a second warp to
/// run meanwhile. With one it is estimated to be up to 30% slower.
constexpr std::uint32_t kFewestTensorWarps = 2;

bool can_run(GpuMethod method, const math::GroupInfo& group, const Job& job, const GpuTraits& gpu) {
  if (!gpu.methods.trusts(method)) return false;
  if (method == GpuMethod::kAffine) {
    return has_pair_sums(group, job.form) && job.stored_points <= kFirstDerivedPoint;
  }
  return method != GpuMethod::kTensor || gpu.tensor_blocks > 0;
}

}  // namespace

MethodChoice choose_method(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                           const Overrides& overrides) {
  using enum GpuMethod;
  const auto can = [&](GpuMethod method) { return can_run(method, group, job, gpu); };
  if (const auto forced = overrides.gpu_method) return {can(*forced) ? *forced : kInteger};

  // `tune` times uniform, full-width scalars on resident bases with no table.
  const bool was_timed = !job.table.has_table() && job.scalar_bits == 0 && !job.streams_points &&
                         job.lengths == nullptr;
  if (was_timed && gpu.tuning.method_for(job.terms / job.rows) == kAffine && can(kAffine)) {
    return {kAffine};
  }

  const std::optional<bool> tuned_to_tensor = gpu.tuning.takes_tensor(job.terms);
  if (!can(kTensor) || !tuned_to_tensor.value_or(gpu.methods.race_winner == kTensor)) return {};
  if (was_timed && job.rows == 1 && tuned_to_tensor.has_value()) return {kTensor};
  if (gpu.tensor_blocks < kFewestTensorWarps) return {};
  return {kTensor, kFewestTensorWarps * gpu.wave(group)};
}

bool may_choose(GpuMethod method, const math::GroupInfo& group, Job kind, const Tuning& tuning,
                GpuMethod race_winner, const Overrides& overrides) {
  GpuTraits any_card{1, 1, kNoLimit, tuning, kFewestTensorWarps, MethodRecord::untested()};
  any_card.methods.race_winner = race_winner;
  any_card.methods.trust(method);
  for (kind.terms = 1; kind.terms <= 1U << kMaxTunedLog; kind.terms *= 2) {
    if (choose_method(group, kind, any_card, overrides).method == method) return true;
  }
  return false;
}

math::Form plan_gpu_form(const math::GroupInfo& group, std::uint64_t bases, bool has_table,
                         const Tuning& tuning, const Overrides& overrides) {
  if (!group.has_edwards_image) return group.native_form;
  const GpuMethod tuned = has_table ? GpuMethod::kInteger : tuning.method_for(bases);
  const bool takes_edwards =
      tuning.takes_edwards_form && overrides.gpu_method.value_or(tuned) != GpuMethod::kAffine;
  return overrides.form.value_or(takes_edwards ? math::Form::kEdwards : math::Form::kWeierstrass);
}

void require_gpu_method(const math::GroupInfo& group, const Overrides& overrides) {
  if (overrides.gpu_method == GpuMethod::kAffine && !has_pair_sums(group, group.native_form)) {
    util::refuse(group.name, " has no method 'affine' on a GPU: expected auto, integer or tensor");
  }
}

}  // namespace warpmsm::plan
