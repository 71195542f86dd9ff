#include "plan/gpu/gpu_planner.hpp"

#include <algorithm>
#include <cmath>

#include "plan/cost_model.hpp"
#include "plan/gpu/subset_planner.hpp"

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

/// Its writes and its atomic additions are scattered, so the counting sort moves about as many
/// bytes for an entry as this many passes of the radix sort. A zero digit costs it half a pass.
constexpr double kCountingSortPasses = 8;

/// In longer rows GLV saves an estimated 3% at most, and its images take hundreds of megabytes.
constexpr std::uint64_t kMaxGlvRow = 1 << 20;

/// What a job's scalars are expected to fill.
struct Load {
  /// The windows that any scalar reaches, and their sets.
  Recoding reached;
  /// The entries of one term that have a digit.
  double digits;
};

class GpuPlanner {
 public:
  GpuPlanner(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
             const Overrides& overrides, MethodChoice choice, bool glv)
      : group_(group), job_(job), gpu_(gpu), overrides_(overrides), choice_(choice), glv_(glv) {}

  GpuPlan operator()(const Recoding& recoding) const {
    GpuPlan plan{};
    plan.choice = choice_;
    plan.glv = glv_;
    plan.recoding = recoding;
    const Load load = load_of(plan);
    plan.sorts_by_counting = overrides_.sorts_by_counting.value_or(time_to_sort(plan, load, true) <
                                                                   time_to_sort(plan, load, false));
    choose_passes(plan);
    choose_segments(plan, load);
    choose_chunks(plan);
    choose_slices(plan, load);
    if (scratch_bytes(plan) > gpu_.budget) shrink_chunks(plan);
    plan.method = choice_.for_workers(plan.slices);
    // Sort the next chunk on the copy stream only when scalars are being uploaded. Otherwise leave
    // that stream idle, so that a later `submit` can use it at once.
    plan.sorts_ahead = job_.streams_scalars && plan.first_chunk < job_.terms;
    if (scratch_bytes(plan) > gpu_.budget) plan.sorts_ahead = false;
    plan.scratch = scratch_shape(plan);
    plan.scratch_bytes = bytes_of(plan.scratch);
    plan.joins_sets = job_.rows > tuning_.host_speedup && recoding.sets > 1 &&
                      plan.sets_per_pass == recoding.sets;
    estimate_costs(plan, load);
    if (plan.scratch_bytes > gpu_.budget) {
      plan.cost = kCostPerExcessiveByte * static_cast<double>(plan.scratch_bytes);
    }
    return plan;
  }

 private:
  /// The bits of the longest scalar that is expected, or of the longest half.
  int longest() const {
    const int width = glv_ ? group_.half_scalar_bits : job_.bits(group_);
    return job_.lengths == nullptr ? width : std::min(width, job_.lengths->longest());
  }

  Load load_of(const GpuPlan& plan) const {
    const Recoding& recoding = plan.recoding;
    if (job_.lengths == nullptr) return {recoding, 1.0 * plan.halves() * recoding.windows};
    return {recoding.cut_to(longest()),
            job_.lengths->digits(recoding.window, glv_ ? group_.half_scalar_bits : 0)};
  }

  /// For one term, with the making of its entries.
  double sorting_cost(const GpuPlan& plan, const Load& load, bool by_counting) const {
    const double all = plan.halves() * plan.recoding.windows;
    return tuning_.sort_pass_cost *
           (by_counting ? kCountingSortPasses * load.digits + (all - load.digits) / 2
                        : all * (1 + std::ceil(plan.recoding.window / 8.0)));
  }

  /// The time of a chunk's sort when it has little to do.
  double sorting_latency(const GpuPlan& plan, bool by_counting) const {
    return by_counting ? tuning_.tally_latency * plan.halves() * plan.recoding.windows
                       : tuning_.radix_sort_latency;
  }

  double time_to_sort(const GpuPlan& plan, const Load& load, bool by_counting) const {
    return static_cast<double>(job_.terms) * sorting_cost(plan, load, by_counting) /
               static_cast<double>(wave()) +
           sorting_latency(plan, by_counting);
  }

  /// The sets of a pass that are expected to hold any point.
  static std::uint64_t sets_in_use(const GpuPlan& plan, const Load& load) {
    return std::uint64_t{plan.rows_per_pass} * std::min(plan.sets_per_pass, load.reached.sets);
  }

  std::uint32_t accumulating_blocks() const {
    return choice_.method == GpuMethod::kTensor ? gpu_.tensor_blocks : gpu_.resident_blocks;
  }

  std::uint64_t wave() const { return gpu_.wave(group_); }

  double waves(std::uint64_t workers) const {
    return static_cast<double>(util::divide_up(workers, wave()));
  }

  MsmScratchShape scratch_shape(const GpuPlan& plan) const {
    return {.sum_bytes = group_.sum_bytes(),
            .pair_sum_bytes = choice_.method == GpuMethod::kAffine ? group_.raw_point_bytes() : 0,
            .image_bytes = glv_ ? group_.raw_point_bytes() : 0,
            .sorts_by_counting = plan.sorts_by_counting,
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

  /// Chunks double, so k of them cut the job into 2^k - 1 shares, and only the first share's upload
  /// is exposed. Two chunks hide most of it. Further ones hide little more, and need larger jobs.
  std::uint64_t shares_of_first_chunk() const {
    // Short scalars have fewer additions to hide their upload behind.
    constexpr int kUsualWindow = 17;
    const double digits = job_.lengths != nullptr
                              ? job_.lengths->digits(kUsualWindow)
                              : math::window_count(job_.bits(group_), kUsualWindow);
    const double chunks = static_cast<double>(job_.terms) * digits /
                          math::window_count(group_.scalar_bits, kUsualWindow) /
                          static_cast<double>(tuning_.min_chunk);
    for (const int shares : {31, 15, 7}) {
      if (chunks >= shares) return shares;
    }
    return chunks >= 1 ? 3 : 1;
  }

  void choose_chunks(GpuPlan& plan) const {
    // Copying a scalar takes about half as long as its additions, so chunks may double. Copying a
    // point takes longer than its additions, so then the last chunk must be small too.
    const std::uint64_t limit =
        std::min(kMaxEntries / plan.max_entries_per_term(),
                 kMaxInputBytes / std::max<std::uint64_t>(1, job_.input.total()));
    std::uint64_t first = job_.terms;
    if (job_.streams_points) {
      first = util::divide_up(job_.terms,
                              std::clamp<std::uint64_t>(job_.terms / tuning_.min_chunk, 1, 16));
    } else if (job_.streams_scalars) {
      first = util::divide_up(job_.terms, shares_of_first_chunk());
    }
    const std::uint64_t largest =
        job_.streams_points ? first : std::max(first, (job_.terms + first) / 2);
    plan.max_chunk = unless_forced(overrides_.max_chunk, std::min(largest, limit));
    plan.first_chunk =
        std::min(plan.max_chunk, unless_forced(overrides_.first_chunk, std::min(first, limit)));
  }

  void choose_slices(GpuPlan& plan, const Load& load) const {
    const auto additions = static_cast<std::uint64_t>(
        plan.max_chunk * std::min<double>(load.digits, plan.max_entries_per_term()));
    // Each slice costs an addition to merge. In XYZZ its free first point repays about half of
    // that.
    const std::uint64_t overhead = job_.form == math::Form::kEdwards ? 2 : 1;
    plan.slices = unless_forced(
        overrides_.slices,
        std::min(gpu_.workers_for(group_, additions / overhead, accumulating_blocks()),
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

  void choose_segments(GpuPlan& plan, const Load& load) const {
    const std::uint64_t sets = plan.sets_at_once();
    const std::uint64_t busy = sets_in_use(plan, load);
    const std::uint64_t workers =
        gpu_.workers_for(group_, busy * plan.recoding.buckets * 3 / 2, gpu_.resident_blocks);
    const auto length_for = [&](std::uint64_t segments) {
      return util::divide_up(plan.recoding.max_weight, std::max<std::uint64_t>(1, segments));
    };
    const std::uint64_t room = room_for_sets(plan);
    const std::uint64_t left = room - std::min(room, sets * set_bytes(plan, 0));
    const std::uint64_t fitting = left / 4 / (set_bytes(plan, 1) - set_bytes(plan, 0));
    plan.segment_length =
        unless_forced(overrides_.segment_length,
                      std::max(length_for(fitting / sets),
                               std::min(length_for(workers / busy), kMaxSegmentLength)));
    plan.segments = util::divide_up(plan.recoding.max_weight, plan.segment_length);
  }

  void estimate_costs(GpuPlan& plan, const Load& load) const {
    const Recoding& recoding = load.reached;
    const std::uint64_t sets = sets_in_use(plan, load);
    const auto rows = static_cast<double>(job_.rows);
    const double row_terms = static_cast<double>(job_.terms) / rows;
    // That many scalars that fill every window would make the same entries.
    const double full_terms = row_terms * load.digits / recoding.windows;
    const RowWork work(recoding, job_.form, full_terms);

    const double sorting =
        row_terms * sorting_cost(plan, load, plan.sorts_by_counting) / recoding.sets;
    const double split_share = plan.sorts_by_counting && job_.lengths != nullptr
                                   ? job_.lengths->share_longer_than(kShortBits + 1)
                                   : 1;
    const double deriving = glv_ ? row_terms * split_share * tuning_.image_cost / recoding.sets : 0;
    const double chunks = std::ceil(row_terms * plan.rows_per_pass / plan.max_chunk);
    const double slice = std::max<double>(
        kMinSliceLength, work.entries_per_set * static_cast<double>(sets) / plan.slices / chunks);
    const double warps_at_once = std::min<double>(waves(plan.slices), accumulating_blocks());
    const auto shared_out = [&](double per_set) {
      return per_set * static_cast<double>(sets) / static_cast<double>(wave());
    };
    // Slices are cut by entries. A witness's ones fill slices of their own, in which none is free.
    const double additions =
        job_.lengths != nullptr ? work.entries_per_set : work.additions_per_set;
    const double accumulate =
        std::max(chunks * slice / warps_at_once, shared_out(additions + sorting + deriving));

    // The heaviest buckets, often those of a short top window, set the depth of the merge.
    const int top_bits = longest() - recoding.window * (recoding.windows - 1);
    const double max_weight =
        std::max(std::ldexp(full_terms, 1 - top_bits), work.entries_per_set / recoding.buckets);
    const double merge =
        tuning_.team_depth * work.full_addition *
        (kTeamSize * waves(plan.slices) + std::log2(1 + max_weight / chunks / slice));

    const double reducing_waves = waves(plan.segments * sets);
    const double gaps = recoding.bucket_set ? kBucketSetGap : 0;
    const double segment = 2 * work.full_addition *
                               (gaps + static_cast<double>(recoding.buckets) / plan.segments - 1) +
                           work.doubling * std::log2(plan.segment_length);
    const double tree =
        2 * work.full_addition *
        (2.25 * shared_out(plan.segments) + tuning_.team_depth * std::log2(plan.segments));
    const double reduce = tuning_.reduce_cost * (reducing_waves * segment + tree);
    // Sets that no scalar reaches are still cleared and read, and each segment's sums are written.
    const double idle = tuning_.idle_bucket_cost * (recoding.buckets + 3 * plan.segments) *
                        static_cast<double>(plan.sets_at_once() - sets) /
                        static_cast<double>(wave());

    // Passes over the sets copy the scalars again, so they are a last resort.
    const auto set_passes =
        static_cast<double>(util::divide_up(plan.recoding.sets, plan.sets_per_pass));
    const double passes = set_passes * set_passes * std::ceil(rows / plan.rows_per_pass);
    const double joining =
        tuning_.team_depth * (plan.joins_sets ? waves(kTeamSize * job_.rows)
                                              : rows / static_cast<double>(tuning_.host_speedup));
    const double latency = tuning_.chunk_latency + sorting_latency(plan, plan.sorts_by_counting);
    plan.cost =
        passes * (accumulate + chunks * (merge + latency) + reduce + idle) + joining * work.joining;
    plan.stage_costs = {.sort = passes * shared_out(sorting),
                        .accumulate = passes * shared_out(work.additions_per_set),
                        .reduce = passes * reduce};
  }

  const math::GroupInfo& group_;
  const Job& job_;
  const GpuTraits& gpu_;
  const Tuning& tuning_ = gpu_.tuning;
  const Overrides& overrides_;
  MethodChoice choice_;
  bool glv_;
};

/// A table has already done what GLV would. The Edwards form's map is not one product.
bool allows_glv(MethodChoice choice, const math::GroupInfo& group, const Job& job,
                const Overrides& overrides) {
  const bool must_use_table = job.table.has_table() && overrides.window != 0;
  return group.has_glv() && job.form == math::Form::kWeierstrass &&
         choice.method != GpuMethod::kAffine && job.bits(group) > group.half_scalar_bits &&
         job.stored_points <= kFirstDerivedPoint && !must_use_table &&
         overrides.glv.value_or(job.terms / job.rows <= kMaxGlvRow);
}

GpuPlan plan_by(MethodChoice choice, const math::GroupInfo& group, const Job& job,
                const GpuTraits& gpu, const Overrides& overrides) {
  const auto within = [&](const GpuTraits& traits) {
    const auto cheapest = [&](const Job& recoded, bool glv) {
      return cheapest_plan(group, recoded, overrides,
                           GpuPlanner(group, job, traits, overrides, choice, glv));
    };
    const GpuPlan whole = cheapest(job, false);
    if (!allows_glv(choice, group, job, overrides)) return whole;
    const GpuPlan halved =
        cheapest({.terms = job.terms, .scalar_bits = group.half_scalar_bits}, true);
    return overrides.glv.has_value() || halved.cost < whole.cost ? halved : whole;
  };
  const GpuPlan fastest = within(gpu.with_budget(kNoLimit));
  return fastest.scratch_bytes <= gpu.budget ? fastest : within(gpu);
}

GpuPlan plan_uniform(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                     const Overrides& overrides) {
  const MethodChoice choice = choose_method(group, job, gpu, overrides);
  const GpuPlan plan = plan_by(choice, group, job, gpu, overrides);
  if (choice.method != GpuMethod::kAffine || overrides.gpu_method) return plan;
  // A job's last chunk is about half of it. In scarce memory it runs like smaller jobs.
  const Job like{.terms = std::min(job.terms / job.rows, 2 * std::uint64_t{plan.max_chunk})};
  if (plan.scratch_bytes <= gpu.budget &&
      choose_method(group, like, gpu, overrides).method == choice.method) {
    return plan;
  }
  GpuTraits without = gpu;
  without.methods.distrust(choice.method);
  return plan_uniform(group, job, without, overrides);
}

GpuPlan plan_for_lengths(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                         const Overrides& overrides) {
  Job uniform = job;
  uniform.lengths = nullptr;
  const GpuPlan usual = plan_uniform(group, uniform, gpu, overrides);
  if (usual.scratch_bytes > gpu.budget && job.scalar_bits != 0) {
    // Bases are sure of room for wide scalars. Narrow ones skip a bucket set, and at its window
    // they then have more buckets.
    uniform.scalar_bits = 0;
    return std::ranges::min(usual, plan_uniform(group, uniform, gpu, overrides), {},
                            &GpuPlan::scratch_bytes);
  }
  if (job.lengths == nullptr || usual.scratch_bytes > gpu.budget) return usual;

  // The scratch must not depend on the scalars' values, since `submit` waits whenever it grows.
  GpuPlan plan = plan_by(choose_method(group, job, gpu, overrides), group, job,
                         gpu.with_budget(usual.scratch_bytes), overrides);
  if (plan.scratch_bytes > usual.scratch_bytes) return usual;
  plan.scratch_bytes = usual.scratch_bytes;
  return plan;
}

}  // namespace

std::uint32_t GpuPlan::max_entries_per_term() const {
  return halves() * std::min(recoding.windows, sets_per_pass * recoding.positions);
}

std::uint32_t GpuPlan::next_chunk(std::uint32_t previous, std::uint64_t remaining) const {
  const std::uint64_t size = previous == 0 ? first_chunk : std::uint64_t{2} * previous;
  return static_cast<std::uint32_t>(std::min({size, std::uint64_t{max_chunk}, remaining}));
}

GpuPlan plan_gpu(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                 const Overrides& overrides) {
  GpuPlan plan = plan_beside_subsets(
      group, job.tested_points, gpu, overrides,
      [&](const GpuTraits& left) { return plan_for_lengths(group, job, left, overrides); });
  plan.scratch_bytes += bytes_of(plan.scratch.subsets);
  return plan;
}

}  // namespace warpmsm::plan
