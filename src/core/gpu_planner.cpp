#include <algorithm>
#include <cmath>

#include "core/cost_model.hpp"

namespace warpmsm::core {
namespace {

/// Writing an entry and one 8-bit pass of the sort over it, by their memory traffic on an H100.
constexpr double kSortPass = 0.02;

/// A host core does about this many doublings while one GPU thread does one.
constexpr std::uint64_t kHostSpeedup = 8;

/// Keeps the sort's buffers at 2 GiB, and entry counts far from 2^31.
constexpr std::uint64_t kMaxEntries = 1U << 27;
constexpr std::uint64_t kEntryBytes = 16;
constexpr std::uint64_t kMaxBucketBytes = std::uint64_t{8} << 30;

/// A smaller chunk would cost more in launches and merging than hiding its copy saves.
constexpr std::uint64_t kMinChunk = 1U << 17;

/// Longer segments save under 2% of the reduction, and balance worse.
constexpr std::uint64_t kMaxSegmentLength = 256;

/// With this many additions a worker, a further warp per scheduler repays its own overhead.
constexpr std::uint64_t kWorkPerWarp = 32;

template <class Value>
Value unless_forced(Value forced, std::uint64_t choice) {
  return forced != 0 ? forced : static_cast<Value>(choice);
}

class GpuPlanner {
 public:
  GpuPlanner(const GroupInfo& group, const Job& job, const GpuTraits& gpu,
             const Overrides& overrides)
      : group_(group), job_(job), gpu_(gpu), overrides_(overrides) {}

  GpuPlan operator()(const Recoding& recoding) const {
    GpuPlan plan{};
    plan.recoding = recoding;
    choose_passes(plan);
    choose_chunks(plan);
    plan.slices = unless_forced(overrides_.slices, workers_for(plan.max_entries()));
    // A batch gives up a little depth in the merge for fewer launches.
    plan.merge_fan_in = job_.rows > 1 ? 8 : 4;
    choose_segments(plan);
    plan.joins_sets =
        job_.rows > kHostSpeedup && recoding.sets > 1 && plan.sets_per_pass == recoding.sets;
    plan.cost = cost(plan);
    return plan;
  }

 private:
  /// The workers that keep every multiplier busy with one warp each.
  std::uint64_t wave() const {
    return std::uint64_t{gpu_.multiprocessors} * kBlockThreads / group_.degree;
  }

  double waves(std::uint64_t workers) const {
    return static_cast<double>(divide_up(workers, wave()));
  }

  /// A whole number of blocks per SM, so that all SMs finish together.
  std::uint64_t workers_for(std::uint64_t additions) const {
    return wave() * std::clamp<std::uint64_t>(additions / (wave() * kWorkPerWarp) + 1, 1,
                                              gpu_.resident_blocks);
  }

  void choose_passes(GpuPlan& plan) const {
    const int sets = plan.recoding.sets;
    const std::uint64_t budget = std::min(kMaxBucketBytes, gpu_.memory_bytes / 4);
    // With this many sets, segments are as long as they may be. Each leaves two sums.
    const std::uint64_t sums_per_set =
        plan.recoding.buckets + 2 * divide_up(plan.recoding.heaviest, kMaxSegmentLength);
    const std::uint64_t fitting =
        std::max<std::uint64_t>(1, budget / group_.sum_bytes() / sums_per_set);
    plan.sets_per_pass = std::min(sets, unless_forced(overrides_.sets_per_pass, fitting));
    const std::uint64_t rows = unless_forced(overrides_.rows_per_pass, fitting / sets);
    plan.rows_per_pass =
        plan.sets_per_pass < sets ? 1 : std::clamp<std::uint64_t>(rows, 1, job_.rows);
  }

  void choose_chunks(GpuPlan& plan) const {
    // Copying a scalar takes about half as long as its additions, so chunks may double. Copying a
    // point takes longer than its additions, so then the last chunk must be small too. A batch
    // of moderate size stays in one piece, which keeps its launches few.
    const std::uint64_t entries = std::min(kMaxEntries, gpu_.memory_bytes / 8 / kEntryBytes);
    const std::uint64_t limit = std::max<std::uint64_t>(1, entries / plan.max_entries_per_term());
    std::uint64_t first = job_.terms;
    if (job_.streams_points) {
      first = divide_up(job_.terms, std::clamp<std::uint64_t>(job_.terms / kMinChunk, 1, 16));
    } else if (job_.streams_scalars && (job_.rows == 1 || job_.terms >= 7 * kMinChunk)) {
      for (const std::uint64_t shares : {3, 7, 15, 31}) {
        if (job_.terms / shares >= kMinChunk) first = divide_up(job_.terms, shares);
      }
    }
    const std::uint64_t largest =
        job_.streams_points ? first : std::max(first, (job_.terms + first) / 2);
    plan.max_chunk = unless_forced(overrides_.max_chunk, std::min(largest, limit));
    plan.first_chunk =
        std::min(plan.max_chunk, unless_forced(overrides_.first_chunk, std::min(first, limit)));
  }

  void choose_segments(GpuPlan& plan) const {
    const std::uint64_t sets = plan.sets_at_once();
    const std::uint64_t workers = workers_for(sets * plan.recoding.buckets);
    const std::uint64_t length =
        divide_up(plan.recoding.heaviest, std::max<std::uint64_t>(1, workers / sets));
    plan.segment_length =
        unless_forced(overrides_.segment_length, std::min(length, kMaxSegmentLength));
    plan.segments = divide_up(plan.recoding.heaviest, plan.segment_length);
  }

  double cost(const GpuPlan& plan) const {
    const Recoding& recoding = plan.recoding;
    const auto rows = static_cast<double>(job_.rows);
    const double row_terms = static_cast<double>(job_.terms) / rows;
    const RowWork work(recoding, job_.form, row_terms);

    const double sorting =
        work.entries_per_set * kSortPass * (1 + std::ceil(recoding.window / 8.0));
    const double slice =
        std::max<double>(kMinSliceLength, work.entries_per_set * plan.sets_at_once() / plan.slices);
    const double accumulate = std::max(
        slice / gpu_.resident_blocks,
        (work.additions_per_set + sorting) * plan.sets_at_once() / static_cast<double>(wave()));

    // The heaviest buckets, often those of a short top window, set the depth of the merge.
    const int top_bits = job_.bits(group_) - recoding.window * (recoding.windows - 1);
    const double heaviest =
        std::max(std::ldexp(row_terms, 1 - top_bits), work.entries_per_set / recoding.buckets);
    const double merge = work.full_addition * plan.merge_fan_in *
                         (1 + std::log(1 + heaviest / slice) / std::log(plan.merge_fan_in));

    const double reducing_waves = waves(std::uint64_t{plan.segments} * plan.sets_at_once());
    const double gaps = recoding.bucket_set ? kBucketSetGap : 0;
    const double segment =
        2 * work.full_addition * (gaps + static_cast<double>(recoding.buckets) / plan.segments) +
        work.doubling * std::log2(plan.segment_length);
    const double tree = 2 * work.full_addition * (reducing_waves + std::log2(plan.segments));

    // Passes over the sets copy the scalars again, so they are a last resort.
    const auto set_passes = static_cast<double>(divide_up(recoding.sets, plan.sets_per_pass));
    const double passes = set_passes * set_passes * std::ceil(rows / plan.rows_per_pass);
    const double joining = plan.joins_sets ? waves(job_.rows) : rows / kHostSpeedup;
    return passes * (accumulate + merge + reducing_waves * segment + tree) + joining * work.joining;
  }

  const GroupInfo& group_;
  const Job& job_;
  const GpuTraits& gpu_;
  const Overrides& overrides_;
};

}  // namespace

std::uint32_t GpuPlan::max_entries_per_term() const {
  return std::min(recoding.windows, sets_per_pass * recoding.positions);
}

std::uint32_t GpuPlan::next_chunk(std::uint32_t previous, std::uint64_t remaining) const {
  const std::uint64_t size = previous == 0 ? first_chunk : std::uint64_t{2} * previous;
  return static_cast<std::uint32_t>(std::min({size, std::uint64_t{max_chunk}, remaining}));
}

GpuPlan plan_gpu(const GroupInfo& group, const Job& job, const GpuTraits& gpu,
                 const Overrides& overrides) {
  return cheapest_plan(group, job, overrides, GpuPlanner(group, job, gpu, overrides));
}

}  // namespace warpmsm::core
