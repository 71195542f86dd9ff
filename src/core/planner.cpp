#include "core/planner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "math/digits.hpp"

namespace warpmsm::core {
namespace {

// Costs are in mixed additions, by their counts of wide multiplies.
constexpr double kFullAddition = 1.44;
constexpr double kDoubling = 0.86;
/// Writing an entry and one 8-bit pass of the sort over it, by their memory traffic on an H100.
constexpr double kSortPass = 0.02;

/// Keeps the sort's buffers at 2 GiB, and entry counts far from 2^31.
constexpr std::uint64_t kMaxEntries = 1U << 27;
constexpr std::uint64_t kEntryBytes = 16;
constexpr std::uint64_t kMaxBucketBytes = std::uint64_t{8} << 30;

/// A smaller chunk would cost more in launches and merging than hiding its copy saves.
constexpr std::uint64_t kMinChunk = 1U << 17;

/// Longer segments save under 2% of the reduction, and balance worse.
constexpr std::uint64_t kMaxSegmentLength = 256;

/// With this many additions a thread, a further warp per scheduler repays its own overhead.
constexpr std::uint64_t kWorkPerWarp = 32;

template <class Value>
Value unless_forced(Value forced, std::uint64_t choice) {
  return forced != 0 ? forced : static_cast<Value>(choice);
}

/// The cheapest window, or the forced one.
template <class Cost>
int choose_window(const Overrides& overrides, Cost cost) {
  if (overrides.window != 0) return overrides.window;
  return std::ranges::min(std::views::iota(kMinWindow, kMaxWindow + 1), {}, cost);
}

/// How many of `buckets` get at least one of `entries` random entries.
double occupied(double buckets, double entries) {
  return -buckets * std::expm1(-entries / buckets);
}

class GpuPlanner {
 public:
  GpuPlanner(const GroupInfo& group, const GpuJob& job, const GpuTraits& gpu,
             const Overrides& overrides)
      : group_(group), job_(job), gpu_(gpu), overrides_(overrides) {}

  GpuPlan with_window(int window) const {
    GpuPlan plan{};
    plan.window = window;
    plan.windows = math::window_count(group_.scalar_bits, window);
    choose_passes(plan);
    choose_chunks(plan);
    plan.slices = unless_forced(overrides_.slices, threads_for(plan.max_entries()));
    choose_segments(plan);
    return plan;
  }

  /// The time of a plan on uniform scalars, in additions one after another.
  double cost(const GpuPlan& plan) const {
    const auto terms = static_cast<double>(job_.terms);
    const double buckets = plan.buckets_per_window();
    const double additions = terms - occupied(buckets, terms);  // A bucket's first point is free.
    const double sorting = terms * kSortPass * (1 + std::ceil(plan.window / 8.0));
    const double slice = std::max<double>(kMinSliceLength, terms * plan.windows / plan.slices);
    const double accumulate =
        std::max(slice / gpu_.resident_blocks,
                 (additions + sorting) * plan.windows / static_cast<double>(lanes()));

    // A short top window has the heaviest buckets, and those set the depth of the merge.
    const int top_bits = group_.scalar_bits - plan.window * (plan.windows - 1);
    const double pieces = std::ldexp(terms, 1 - top_bits) / slice;
    const double merge =
        kFullAddition * kMergeFanIn * (1 + std::log2(1 + pieces) / std::log2(double{kMergeFanIn}));

    const auto waves = static_cast<double>(
        divide_up(std::uint64_t{plan.segments} * plan.windows_per_pass, lanes()));
    const double segment =
        2 * kFullAddition * plan.segment_length + kDoubling * std::log2(plan.segment_length);
    const double tree = 2 * kFullAddition * (waves + std::log2(plan.segments));

    const auto passes = static_cast<double>(divide_up(plan.windows, plan.windows_per_pass));
    return passes * (accumulate + merge + waves * segment + tree);
  }

 private:
  /// The threads that keep every multiplier busy with one warp each.
  std::uint64_t lanes() const { return std::uint64_t{gpu_.multiprocessors} * kBlockThreads; }

  /// A whole number of blocks per SM, so that all SMs finish together.
  std::uint64_t threads_for(std::uint64_t additions) const {
    return lanes() * std::clamp<std::uint64_t>(additions / (lanes() * kWorkPerWarp) + 1, 1,
                                               gpu_.resident_blocks);
  }

  void choose_passes(GpuPlan& plan) const {
    const std::uint64_t budget = std::min(kMaxBucketBytes, gpu_.memory_bytes / 4);
    const std::uint64_t window_bytes =
        std::uint64_t{4} * group_.coordinate_bytes * plan.buckets_per_window();
    const std::uint64_t fitting = std::clamp<std::uint64_t>(budget / window_bytes, 1, plan.windows);
    plan.windows_per_pass =
        std::min(plan.windows, unless_forced(overrides_.windows_per_pass, fitting));
  }

  void choose_chunks(GpuPlan& plan) const {
    // Copying a scalar takes about half as long as its additions, so chunks may double. Copying a
    // point takes longer than its additions, so then the last chunk must be small too.
    const std::uint64_t entries = std::min(kMaxEntries, gpu_.memory_bytes / 8 / kEntryBytes);
    const std::uint64_t limit = std::max<std::uint64_t>(1, entries / plan.windows_per_pass);
    std::uint64_t first = job_.terms;
    if (job_.streams_points) {
      first = divide_up(job_.terms, std::clamp<std::uint64_t>(job_.terms / kMinChunk, 1, 16));
    } else {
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
    const std::uint64_t buckets = plan.buckets_per_window();
    const std::uint64_t threads = threads_for(buckets * plan.windows_per_pass);
    const std::uint64_t per_window = std::max<std::uint64_t>(1, threads / plan.windows_per_pass);
    const std::uint64_t length = std::min(divide_up(buckets, per_window), kMaxSegmentLength);
    plan.segment_length = unless_forced(overrides_.segment_length, length);
    plan.segments = static_cast<std::uint32_t>(divide_up(buckets, plan.segment_length));
  }

  const GroupInfo& group_;
  const GpuJob& job_;
  const GpuTraits& gpu_;
  const Overrides& overrides_;
};

}  // namespace

std::uint32_t GpuPlan::next_chunk(std::uint32_t previous, std::uint64_t remaining) const {
  const std::uint64_t size = previous == 0 ? first_chunk : std::uint64_t{2} * previous;
  return static_cast<std::uint32_t>(std::min({size, std::uint64_t{max_chunk}, remaining}));
}

GpuPlan plan_gpu(const GroupInfo& group, const GpuJob& job, const GpuTraits& gpu,
                 const Overrides& overrides) {
  const GpuPlanner planner(group, job, gpu, overrides);
  return planner.with_window(choose_window(
      overrides, [&](int window) { return planner.cost(planner.with_window(window)); }));
}

CpuPlan plan_cpu(const GroupInfo& group, std::uint64_t terms, int threads,
                 const Overrides& overrides) {
  // A thread takes about as long to start as one term takes to add.
  constexpr std::uint64_t kTermsPerThread = 8;
  // Wider buckets than this miss the cache on every addition, which the counts do not show.
  constexpr int kWidestCachedWindow = 16;

  CpuPlan plan{};
  plan.threads = static_cast<int>(std::clamp<std::uint64_t>(terms / kTermsPerThread, 1, threads));
  const auto parts_for = [&](int window) {
    return std::max(1, plan.threads / math::window_count(group.scalar_bits, window));
  };
  plan.window = choose_window(overrides, [&](int window) {
    if (window > kWidestCachedWindow) return HUGE_VAL;
    const int parts = parts_for(window);
    const double entries = static_cast<double>(terms) / parts;
    const double buckets = std::ldexp(1, window - 1);
    const double used = occupied(buckets, entries);
    const int tasks = parts * math::window_count(group.scalar_bits, window);
    return static_cast<double>(divide_up(tasks, plan.threads)) *
           (entries - used + kFullAddition * (used + buckets));
  });
  plan.parts = parts_for(plan.window);
  return plan;
}

}  // namespace warpmsm::core
