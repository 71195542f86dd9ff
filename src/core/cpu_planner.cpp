#include <algorithm>

#include "core/cost_model.hpp"

namespace warpmsm::core {
namespace {

/// A thread takes about as long to start as one term takes to add.
constexpr std::uint64_t kTermsPerThread = 8;

/// Beyond about this many bytes of buckets, each addition also waits for a cache or for memory.
constexpr std::uint64_t kCacheBytes = 1 << 20;
constexpr double kCacheMiss = 0.05;

/// The bucket set looks each digit up, and reads three times the table.
constexpr double kBucketSetLookup = 0.03;

/// Of all threads together. Beyond it a window is not worth its memory.
constexpr std::uint64_t kMaxBucketBytes = std::uint64_t{2} << 30;

CpuPlan plan_with(const Recoding& recoding, const GroupInfo& group, const Job& job, int threads) {
  const std::uint64_t whole_tasks = job.rows * recoding.sets;
  const std::uint64_t parts = std::max<std::uint64_t>(1, threads / whole_tasks);
  const std::uint64_t row_terms = divide_up(job.terms, job.rows);
  // A row far longer than the others is cut, so that it does not keep one thread on its own.
  const std::uint64_t fair_share = divide_up(job.terms * recoding.sets, threads);
  const std::uint64_t part_terms =
      parts > 1 ? divide_up(row_terms, parts) : std::max(row_terms, fair_share);

  const RowWork work(recoding, job.form, static_cast<double>(std::min(row_terms, part_terms)));
  const std::uint64_t bytes = group.sum_bytes() * recoding.buckets;
  const double waiting = work.entries_per_set * ((bytes > kCacheBytes ? kCacheMiss : 0) +
                                                 (recoding.bucket_set ? kBucketSetLookup : 0));
  const double task = work.additions_per_set + waiting +
                      work.full_addition * (work.used_buckets + recoding.buckets);
  const double cost = static_cast<double>(divide_up(whole_tasks * parts, threads)) * task +
                      static_cast<double>(divide_up(job.rows, threads)) * work.joining;
  return {recoding, std::max<std::uint64_t>(1, part_terms), threads,
          bytes * threads > kMaxBucketBytes ? 2 * cost : cost};
}

}  // namespace

CpuPlan plan_cpu(const GroupInfo& group, const Job& job, int threads, const Overrides& overrides) {
  const auto used =
      static_cast<int>(std::clamp<std::uint64_t>(job.terms / kTermsPerThread, 1, threads));
  return cheapest_plan(group, job, overrides, [&](const Recoding& recoding) {
    return plan_with(recoding, group, job, used);
  });
}

}  // namespace warpmsm::core
