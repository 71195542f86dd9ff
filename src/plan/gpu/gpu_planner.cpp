#include "plan/gpu/gpu_planner.hpp"

#include <algorithm>
#include <cmath>

#include "plan/cost_model.hpp"
#include "util/text.hpp"

namespace warpmsm::plan {
namespace {

/// Keeps the sort's buffers within 3 GiB, and entry counts far from 2^31.
constexpr std::uint64_t kMaxEntries = 1U << 27;
constexpr std::uint64_t kMaxInputBytes = std::uint64_t{2} << 30;
constexpr std::uint64_t kMaxBucketBytes = std::uint64_t{8} << 30;

/// Makes a plan that does not fit dearer than any that does.
constexpr double kCostPerExcessiveByte = 1e30;

/// Longer segments save under 2% of the reduction, and balance worse.
constexpr std::uint64_t kMaxSegmentLength = 256;

template <class Value>
Value unless_forced(Value forced, std::uint64_t choice) {
  return forced != 0 ? forced : static_cast<Value>(choice);
}

class GpuPlanner {
 public:
  GpuPlanner(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
             const Overrides& overrides, GpuMethod method)
      : group_(group), job_(job), gpu_(gpu), overrides_(overrides), method_(method) {}

  GpuPlan operator()(const Recoding& recoding) const {
    GpuPlan plan{};
    plan.recoding = recoding;
    plan.adds_pairs = method_ == GpuMethod::kAffine;
    choose_passes(plan);
    choose_segments(plan);
    choose_chunks(plan);
    choose_slices(plan);
    if (scratch_bytes(plan) > gpu_.budget) shrink_chunks(plan);
    choose_fan_in(plan);
    // Sort the next chunk on the copy stream only when scalars are being uploaded. Otherwise leave
    // that stream idle, so that a later `submit` can use it at once.
    plan.sorts_ahead = job_.streams_scalars && plan.first_chunk < job_.terms;
    if (scratch_bytes(plan) > gpu_.budget) plan.sorts_ahead = false;
    plan.scratch = scratch_shape(plan);
    plan.scratch_bytes = bytes_of(plan.scratch);
    plan.joins_sets = job_.rows > tuning_.host_speedup && recoding.sets > 1 &&
                      plan.sets_per_pass == recoding.sets;
    estimate_costs(plan);
    if (plan.scratch_bytes > gpu_.budget) {
      plan.cost = kCostPerExcessiveByte * static_cast<double>(plan.scratch_bytes);
    }
    return plan;
  }

 private:
  /// A wave is the number of workers that keeps every multiplier busy, with one warp each.
  std::uint64_t wave() const {
    return std::uint64_t{gpu_.multiprocessors} * kBlockThreads / group_.degree;
  }

  double waves(std::uint64_t workers) const {
    return static_cast<double>(util::divide_up(workers, wave()));
  }

  /// The workers fill a whole number of blocks on each SM, so that all SMs finish together.
  std::uint64_t workers_for(std::uint64_t additions) const {
    return wave() * std::clamp<std::uint64_t>(additions / (wave() * tuning_.work_per_warp) + 1, 1,
                                              gpu_.resident_blocks);
  }

  MsmScratchShape scratch_shape(const GpuPlan& plan) const {
    return {.sum_bytes = group_.sum_bytes(),
            .pair_sum_bytes = plan.adds_pairs ? group_.raw_point_bytes() : 0,
            .input = job_.input,
            .sorts_ahead = plan.sorts_ahead,
            .chunk_terms = plan.max_chunk,
            .entries_per_term = plan.max_entries_per_term(),
            .slices = plan.slices,
            .rows = plan.rows_per_pass,
            .sets = plan.sets_at_once(),
            .buckets = plan.recoding.buckets,
            .segments = plan.segments};
  }

  std::uint64_t scratch_bytes(const GpuPlan& plan) const { return bytes_of(scratch_shape(plan)); }

  /// What one more set takes of the scratch, if it has that many segments and a row of its own.
  std::uint64_t set_bytes(const GpuPlan& plan, std::uint64_t segments) const {
    MsmScratchShape shape = scratch_shape(plan);
    shape.segments = segments;
    return bytes_for_each(shape, &MsmScratchShape::sets) +
           bytes_for_each(shape, &MsmScratchShape::rows);
  }

  /// What the budget leaves for sets of buckets, beside the smallest chunk.
  std::uint64_t room_for_sets(const GpuPlan& plan) const {
    MsmScratchShape least = scratch_shape(plan);
    least.sets = least.rows = 0;
    least.chunk_terms = least.entries_per_term = least.slices = 1;
    return gpu_.budget - std::min(gpu_.budget, bytes_of(least));
  }

  void choose_passes(GpuPlan& plan) const {
    const int sets = plan.recoding.sets;
    // With this many sets, segments are as long as they may be.
    const std::uint64_t each =
        set_bytes(plan, util::divide_up(plan.recoding.max_weight, kMaxSegmentLength));
    const std::uint64_t fitting =
        std::max<std::uint64_t>(1, std::min(kMaxBucketBytes, room_for_sets(plan) / 2) / each);
    plan.sets_per_pass = std::min(sets, unless_forced(overrides_.sets_per_pass, fitting));
    const std::uint64_t rows = unless_forced(overrides_.rows_per_pass, fitting / sets);
    plan.rows_per_pass =
        plan.sets_per_pass < sets ? 1 : std::clamp<std::uint64_t>(rows, 1, job_.rows);
  }

  void choose_chunks(GpuPlan& plan) const {
    // Copying a scalar takes about half as long as its additions, so chunks may double. Copying a
    // point takes longer than its additions, so then the last chunk must be small too. A batch
    // of moderate size stays in one piece, which keeps its launches few.
    const std::uint64_t limit =
        std::min(kMaxEntries / plan.max_entries_per_term(),
                 kMaxInputBytes / std::max<std::uint64_t>(1, job_.input.total()));
    std::uint64_t first = job_.terms;
    if (job_.streams_points) {
      first = util::divide_up(job_.terms,
                              std::clamp<std::uint64_t>(job_.terms / tuning_.min_chunk, 1, 16));
    } else if (job_.streams_scalars && (job_.rows == 1 || job_.terms >= 7 * tuning_.min_chunk)) {
      for (const std::uint64_t shares : {3, 7, 15, 31}) {
        if (job_.terms / shares >= tuning_.min_chunk) first = util::divide_up(job_.terms, shares);
      }
    }
    const std::uint64_t largest =
        job_.streams_points ? first : std::max(first, (job_.terms + first) / 2);
    plan.max_chunk = unless_forced(overrides_.max_chunk, std::min(largest, limit));
    plan.first_chunk =
        std::min(plan.max_chunk, unless_forced(overrides_.first_chunk, std::min(first, limit)));
  }

  void choose_slices(GpuPlan& plan) const {
    plan.slices = unless_forced(overrides_.slices,
                                std::min(workers_for(plan.max_entries()),
                                         util::divide_up(plan.max_entries(), kMinSliceLength)));
  }

  /// Slices get a tenth of what the buckets leave, in whole warps. That keeps them some 60 entries
  /// long, so that merging their partial sums stays near a twentieth of the work.
  void shrink_chunks(GpuPlan& plan) const {
    MsmScratchShape shape = scratch_shape(plan);
    shape.chunk_terms = shape.slices = 0;
    const std::uint64_t term_bytes = bytes_for_each(shape, &MsmScratchShape::chunk_terms);
    const std::uint64_t slice_bytes = bytes_for_each(shape, &MsmScratchShape::slices);
    const std::uint64_t left = gpu_.budget - std::min(gpu_.budget, bytes_of(shape));
    const std::uint64_t share = (left - std::min(left, term_bytes)) / 10 / slice_bytes;
    plan.slices = std::clamp<std::uint64_t>(share < 32 ? share : share / 32 * 32, 1, plan.slices);
    const std::uint64_t for_terms = left - std::min(left, plan.slices * slice_bytes);
    plan.max_chunk = std::clamp<std::uint64_t>(for_terms / term_bytes, 1, plan.max_chunk);
    plan.first_chunk = std::min(plan.first_chunk, plan.max_chunk);
  }

  /// The merge's first level has work for every partial sum, so its teams should fill whole waves.
  void choose_fan_in(GpuPlan& plan) const {
    const std::uint64_t workers = std::uint64_t{plan.slices} * kTeamSize;
    const std::uint64_t first_waves = util::divide_up(workers, kMergeFanIn * wave());
    plan.first_fan_in =
        std::max<std::uint64_t>(kMinFirstFanIn, util::divide_up(workers, first_waves * wave()));
  }

  void choose_segments(GpuPlan& plan) const {
    const std::uint64_t sets = plan.sets_at_once();
    const std::uint64_t workers = workers_for(sets * plan.recoding.buckets * 3 / 2);
    const auto length_for = [&](std::uint64_t all_segments) {
      return util::divide_up(plan.recoding.max_weight,
                             std::max<std::uint64_t>(1, all_segments / sets));
    };
    const std::uint64_t room = room_for_sets(plan);
    const std::uint64_t left = room - std::min(room, sets * set_bytes(plan, 0));
    const std::uint64_t fitting = left / 4 / (set_bytes(plan, 1) - set_bytes(plan, 0));
    plan.segment_length = unless_forced(
        overrides_.segment_length,
        std::max(length_for(fitting), std::min(length_for(workers), kMaxSegmentLength)));
    plan.segments = util::divide_up(plan.recoding.max_weight, plan.segment_length);
  }

  void estimate_costs(GpuPlan& plan) const {
    const Recoding& recoding = plan.recoding;
    const auto rows = static_cast<double>(job_.rows);
    const double row_terms = static_cast<double>(job_.terms) / rows;
    const RowWork work(recoding, job_.form, row_terms);

    const double sorting =
        work.entries_per_set * tuning_.sort_pass_cost * (1 + std::ceil(recoding.window / 8.0));
    const double chunks = std::ceil(row_terms * plan.rows_per_pass / plan.max_chunk);
    const double slice = std::max<double>(
        kMinSliceLength, work.entries_per_set * plan.sets_at_once() / plan.slices / chunks);
    const double warps_at_once = std::min<double>(waves(plan.slices), gpu_.resident_blocks);
    const auto shared_out = [&](double per_set) {
      return per_set * plan.sets_at_once() / static_cast<double>(wave());
    };
    const double accumulate =
        std::max(chunks * slice / warps_at_once, shared_out(work.additions_per_set + sorting));

    // The heaviest buckets, often those of a short top window, set the depth of the merge.
    const int top_bits = job_.bits(group_) - recoding.window * (recoding.windows - 1);
    const double max_weight =
        std::max(std::ldexp(row_terms, 1 - top_bits), work.entries_per_set / recoding.buckets);
    const double merge = tuning_.team_depth * work.full_addition * kMergeFanIn *
                         (1 + std::log(1 + max_weight / chunks / slice) / std::log(kMergeFanIn));

    const double reducing_waves = waves(std::uint64_t{plan.segments} * plan.sets_at_once());
    const double gaps = recoding.bucket_set ? kBucketSetGap : 0;
    const double segment =
        2 * work.full_addition * (gaps + static_cast<double>(recoding.buckets) / plan.segments) +
        work.doubling * std::log2(plan.segment_length);
    const double tree = 2 * work.full_addition *
                        (1.5 * reducing_waves + tuning_.team_depth * std::log2(plan.segments));
    const double reduce = tuning_.reduce_cost * (reducing_waves * segment + tree);

    // Passes over the sets copy the scalars again, so they are a last resort.
    const auto set_passes = static_cast<double>(util::divide_up(recoding.sets, plan.sets_per_pass));
    const double passes = set_passes * set_passes * std::ceil(rows / plan.rows_per_pass);
    const double joining =
        tuning_.team_depth * (plan.joins_sets ? waves(kTeamSize * job_.rows)
                                              : rows / static_cast<double>(tuning_.host_speedup));
    plan.cost = passes * (accumulate + chunks * (merge + tuning_.chunk_latency) + reduce) +
                joining * work.joining;
    plan.stage_costs = {.sort = passes * shared_out(sorting),
                        .accumulate = passes * shared_out(work.additions_per_set),
                        .reduce = passes * reduce};
  }

  const math::GroupInfo& group_;
  const Job& job_;
  const GpuTraits& gpu_;
  const Tuning& tuning_ = gpu_.tuning;
  const Overrides& overrides_;
  GpuMethod method_;
};

GpuPlan plan_by(GpuMethod method, const math::GroupInfo& group, const Job& job,
                const GpuTraits& gpu, const Overrides& overrides) {
  const auto within = [&](const GpuTraits& traits) {
    return cheapest_plan(group, job, overrides, GpuPlanner(group, job, traits, overrides, method));
  };
  const GpuPlan fastest = within(gpu.with_budget(kNoLimit));
  return fastest.scratch_bytes <= gpu.budget ? fastest : within(gpu);
}

/// `tune` times full-width scalars on resident bases with no table, and vouches for nothing else.
bool is_measured_to_win(GpuMethod method, const Job& job, const Tuning& tuning) {
  return !job.table.has_table() && job.scalar_bits == 0 && !job.streams_points &&
         tuning.method_for(job.terms / job.rows) == method;
}

}  // namespace

std::uint32_t GpuPlan::max_entries_per_term() const {
  return std::min(recoding.windows, sets_per_pass * recoding.positions);
}

std::uint32_t GpuPlan::next_chunk(std::uint32_t previous, std::uint64_t remaining) const {
  const std::uint64_t size = previous == 0 ? first_chunk : std::uint64_t{2} * previous;
  return static_cast<std::uint32_t>(std::min({size, std::uint64_t{max_chunk}, remaining}));
}

GpuPlan plan_gpu(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                 const Overrides& overrides) {
  const auto by = [&](GpuMethod method) { return plan_by(method, group, job, gpu, overrides); };
  const bool has_affine =
      gpu.trusts_affine && has_pair_sums(group, job.form) && job.stored_points <= kFirstPairSum;
  if (!has_affine) return by(GpuMethod::kInteger);
  if (overrides.gpu_method) return by(*overrides.gpu_method);
  if (is_measured_to_win(GpuMethod::kAffine, job, gpu.tuning)) {
    // A job's last chunk is about half of it. In scarce memory it runs like smaller jobs.
    const GpuPlan plan = by(GpuMethod::kAffine);
    const std::uint64_t runs_like =
        std::min(job.terms / job.rows, 2 * std::uint64_t{plan.max_chunk});
    if (plan.scratch_bytes <= gpu.budget &&
        gpu.tuning.method_for(runs_like) == GpuMethod::kAffine) {
      return plan;
    }
  }
  return by(GpuMethod::kInteger);
}

math::Form plan_gpu_form(const math::GroupInfo& group, std::uint64_t bases, bool has_table,
                         const Tuning& tuning, const Overrides& overrides) {
  if (!group.has_edwards_image) return group.native_form;
  const GpuMethod tuned = has_table ? GpuMethod::kInteger : tuning.method_for(bases);
  const bool takes_edwards =
      tuning.takes_edwards_form && overrides.gpu_method.value_or(tuned) == GpuMethod::kInteger;
  return overrides.form.value_or(takes_edwards ? math::Form::kEdwards : math::Form::kWeierstrass);
}

void require_gpu_method(const math::GroupInfo& group, const Overrides& overrides) {
  if (overrides.gpu_method == GpuMethod::kAffine && !has_pair_sums(group, group.native_form)) {
    util::refuse(group.name, " has no method 'affine' on a GPU: expected auto or integer");
  }
}

}  // namespace warpmsm::plan
