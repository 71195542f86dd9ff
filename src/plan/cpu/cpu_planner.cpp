#include "plan/cpu/cpu_planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "plan/cost_model.hpp"
#include "plan/cpu/cpu_costs.hpp"
#include "plan/cpu/digit_table_planner.hpp"

namespace warpmsm::plan {
namespace {

/// The cache misses of a table, whose points are fetched ahead.
constexpr double kTableCacheBytes = 4 << 20;
constexpr double kTableMissPerDoubling = 0.004;

/// The bucket set looks each digit up in a list as long as the window allows, and the point that it
/// then reads is one of three.
constexpr double kBucketSetLookup = 0.015;
constexpr double kLookupCacheBytes = 16 << 10;

/// A table takes the work of over ten MSMs to build, so "auto" takes one only if it saves 10% of an
/// MSM or 20% of a batch. These leave room for the costs' error.
constexpr double kLeastGainAlone = 0.14;
constexpr double kLeastGainInBatch = 0.19;

/// Small sets go to a task together, up to this many buckets, so that they share their last,
/// nearly empty batches.
constexpr std::uint32_t kBucketsPerTask = 4096;

/// These two methods never win on a longer row.
constexpr std::uint64_t kMaxStrausTerms = 64;
constexpr std::uint64_t kMaxDigitTableTerms = 1024;
constexpr int kMaxStrausWidth = 6;

constexpr std::uint64_t kMinCpuChunk = 1 << 20;
constexpr std::uint64_t kMaxCpuChunk = 1 << 24;
/// In all threads together, for each term of a chunk.
constexpr std::uint64_t kBucketBytesPerTerm = 48;

/// The CPU stores an Edwards curve's points in this form too.
constexpr math::Form kCpuForm = math::Form::kWeierstrass;

/// Adding such a point to a projective sum takes it back to the Edwards curve first.
constexpr double kAdditionFromImage = 1.6;

constexpr CpuPlan kNoPlan{{}, false, {}, 1, std::numeric_limits<double>::infinity()};

/// The time of tasks as share_work cuts them, where part_cost(terms) is that of filling one set
/// from so many terms and reducing it. A set that is cut is reduced once for each part.
double shared_cost(int threads, int sets, double terms, const auto& part_cost) {
  const int whole = sets / threads;
  const int left = sets % threads;
  const int parts = left == 0 ? 0 : threads % left == 0 ? 1 : 2;
  return whole * part_cost(terms) +
         (parts == 0 ? 0 : parts * part_cost(terms * left / threads / parts));
}

class CpuPlanner {
 public:
  CpuPlanner(const math::GroupInfo& group, const Job& job, CpuTraits cpu,
             const Overrides& overrides)
      : group_(group),
        job_(job),
        threads_(cpu.threads),
        has_lanes_(cpu.has_lanes),
        affine_(affine_costs(cpu.has_lanes)),
        overrides_(overrides) {}

  CpuPlan best() {
    const auto allows_for_short = [&](CpuMethod method, std::uint64_t most_terms) {
      return allows(method, job_.terms <= most_terms && overrides_.window == 0);
    };
    if (allows_for_short(CpuMethod::kDigitTables, kMaxDigitTableTerms)) consider(digit_tables());
    for (const bool glv : {false, true}) {
      if (!allows_glv(glv)) continue;
      Job job = job_;
      if (glv) job = {2 * job_.terms, 1, kCpuForm, {}, group_.half_scalar_bits};

      if (allows_for_short(CpuMethod::kStraus, kMaxStrausTerms)) {
        for (int width = kMinWindow; width <= kMaxStrausWidth; ++width) {
          consider(straus(job, glv, width));
        }
      }
      for (const CpuMethod method : {CpuMethod::kAffineBuckets, CpuMethod::kProjectiveBuckets}) {
        if (!allows(method, true)) continue;
        consider(cheapest_plan(group_, job, overrides_, [&](const Recoding& recoding) {
          return buckets(job, method, glv, recoding);
        }));
      }
    }
    return best_;
  }

 private:
  bool allows_glv(bool glv) const {
    const bool must_use_table = job_.table.has_table() && overrides_.window != 0;
    if (!group_.has_glv() || must_use_table) return !glv;
    if (overrides_.glv) return glv == *overrides_.glv;
    return !glv ||
           (job_.terms <= affine_.max_glv_terms && job_.bits(group_) > group_.half_scalar_bits);
  }

  bool allows(CpuMethod method, bool unless_forced) const {
    return overrides_.cpu_method ? method == *overrides_.cpu_method : unless_forced;
  }

  void consider(const CpuPlan& plan) {
    if (plan.cost < best_.cost) best_ = plan;
  }

  double overhead(int threads, bool glv) const {
    return kThreadStart * (threads - 1) +
           (glv ? kSplitting * static_cast<double>(job_.terms) / threads : 0);
  }

  CpuPlan straus(const Job& job, bool glv, int width) const {
    const Recoding recoding = Recoding::signed_digits(group_, width);
    const RowWork unit(recoding, kCpuForm, 0);
    const int bits = job.bits(group_);
    // A table of one point is a copy, unless that must go back to its Edwards curve.
    const bool is_copy = width == kMinWindow && group_.native_form == kCpuForm;
    const double table = is_copy ? 0 : std::ldexp(unit.full_addition + 0.9, width - 2);
    const double work = static_cast<double>(job.terms) * std::max(1.0, bits / (width + 1.0)) +
                        static_cast<double>(job_.terms) * table;
    const int threads = threads_for(work, threads_);
    return {CpuMethod::kStraus, glv, recoding, threads,
            work / threads + bits * unit.doubling + (table > 0 ? kInversion : 0) +
                overhead(threads, glv)};
  }

  /// Each thread takes a part of the row, and joins its own sets.
  CpuPlan digit_tables() const {
    const auto plan_for = [&](std::uint64_t terms) {
      return plan_digit_tables(group_, {terms, 1, terms, job_.bits(group_)}, has_lanes_,
                               overrides_);
    };
    DigitTablePlan plan = plan_for(job_.terms);
    const double joining = RowWork(plan.recoding, kCpuForm, 0).joining;
    const int threads = threads_for(plan.cost - joining, threads_);
    if (threads > 1) plan = plan_for(util::divide_up(job_.terms, threads));
    return {CpuMethod::kDigitTables, plan.glv, plan.recoding, threads,
            plan.cost + overhead(threads, false)};
  }

  CpuPlan buckets(const Job& job, CpuMethod method, bool glv, const Recoding& recoding) const {
    const auto terms = static_cast<double>(job.terms);
    const bool is_forced = overrides_.window != 0 || recoding.has_table();
    // Planning a tiny row would otherwise take longer than adding it.
    if (!is_forced && recoding.buckets > 4 * job.terms) return kNoPlan;
    const int threads = threads_for(recoding.sets * part_cost(method, recoding, terms), threads_);
    const std::uint64_t bytes = threads * bucket_bytes(method) * recoding.buckets;
    if (!is_forced && bytes > kBucketBytesPerTerm * std::max(kMinCpuChunk, job.terms)) {
      return kNoPlan;
    }
    const double adding = shared_cost(threads, recoding.sets, terms, [&](double some) {
      return part_cost(method, recoding, some);
    });
    return {method, glv, recoding, threads,
            adding + RowWork(recoding, kCpuForm, terms).joining + overhead(threads, glv)};
  }

  std::uint64_t bucket_bytes(CpuMethod method) const {
    return method == CpuMethod::kAffineBuckets ? group_.raw_point_bytes() : group_.sum_bytes();
  }

  /// What each entry loses to cache misses.
  double waiting(CpuMethod method, const Recoding& recoding, const RowWork& work) const {
    const auto point_bytes = static_cast<double>(group_.raw_point_bytes());
    double cost =
        kCacheMissPerDoubling *
        doublings(work.used_buckets * static_cast<double>(bucket_bytes(method)), kCacheBytes);
    if (recoding.has_table()) {
      const auto points = static_cast<double>(job_.terms * recoding.points_per_base());
      cost += kTableMissPerDoubling * doublings(points * point_bytes, kTableCacheBytes);
    }
    if (method == CpuMethod::kAffineBuckets) cost *= affine_.exposed_miss;
    if (recoding.bucket_set) {
      cost += kBucketSetLookup + kCacheMissPerDoubling *
                                     doublings(std::ldexp(4, recoding.window), kLookupCacheBytes) /
                                     2;
    }
    return cost * kMeasuredPointBytes / point_bytes;
  }

  /// Filling one set of buckets from that many terms, and reducing it.
  double part_cost(CpuMethod method, const Recoding& recoding, double terms) const {
    const RowWork work(recoding, kCpuForm, terms);
    const bool affine = method == CpuMethod::kAffineBuckets;
    const double common = work.entries_per_set * (kGlance + waiting(method, recoding, work)) +
                          recoding.buckets * kGlance;
    if (!affine) {
      const double gap = recoding.max_weight / std::max(1.0, work.used_buckets);
      const double long_gaps = gap > kBucketSetGap ? std::log2(gap) : 0;
      const double addition = group_.native_form == math::Form::kEdwards ? kAdditionFromImage : 1;
      return common + addition * work.additions_per_set +
             work.used_buckets * work.full_addition * (2 + long_gaps);
    }
    const double halves = 2 * std::sqrt(recoding.max_weight);
    const double last_batches = 4 + std::log2(halves + work.entries_per_set / halves);
    const double sets_in_task = std::clamp<double>(
        kBucketsPerTask / static_cast<double>(recoding.buckets), 1, recoding.sets);
    return common + affine_.addition * work.additions_per_set + affine_.bucket * work.used_buckets +
           halves * (1 + work.full_addition - affine_.addition) +
           affine_.batch * last_batches / sets_in_task;
  }

  const math::GroupInfo& group_;
  const Job& job_;
  int threads_;
  bool has_lanes_;
  AffineCosts affine_;
  const Overrides& overrides_;
  CpuPlan best_ = kNoPlan;
};

}  // namespace

std::size_t cpu_chunk_terms(std::size_t terms, const Recoding& table, const Overrides& overrides) {
  if (overrides.max_chunk != 0) return overrides.max_chunk;
  return table.has_table() ? kMaxCpuChunk
                           : std::clamp(util::divide_up(terms, 4), kMinCpuChunk, kMaxCpuChunk);
}

CpuPlan plan_cpu(const math::GroupInfo& group, const Job& job, CpuTraits cpu,
                 const Overrides& overrides) {
  Job chunk = job;
  chunk.terms = std::clamp<std::uint64_t>(util::divide_up(job.terms, job.rows), 1, kMaxCpuChunk);
  const auto rows_at_once = static_cast<int>(std::min<std::uint64_t>(job.rows, cpu.threads));
  cpu.threads /= rows_at_once;
  CpuPlan plan = CpuPlanner(group, chunk, cpu, overrides).best();
  plan.cost *= static_cast<double>(job.terms) / static_cast<double>(chunk.terms) / rows_at_once;
  return plan;
}

Recoding plan_cpu_table(const math::GroupInfo& group, std::uint64_t bases, TableRequest request,
                        std::uint64_t budget, CpuTraits cpu, const Overrides& overrides) {
  const auto cost = [&](const Job& job, const Overrides& forced) {
    return plan_cpu(group, job, cpu, forced).cost;
  };
  const Recoding table =
      plan_table(group, {bases}, request, budget / group.raw_point_bytes(), overrides, cost);
  const auto gain = [&](Job job) {
    const double plain = cost(job, overrides);
    job.table = table;
    return 1 - cost(job, overrides) / plain;
  };
  const Job alone{request.terms_in_row(bases)};
  const bool is_wanted = request.kind != TableRequest::Kind::kAuto ||
                         gain(alone) >= kLeastGainAlone ||
                         gain(in_a_batch(alone)) >= kLeastGainInBatch;
  return is_wanted ? table : Recoding{};
}

CpuSubsetPlan plan_cpu_subsets(const math::GroupInfo& group, std::uint64_t points, CpuTraits cpu) {
  constexpr int kWidest = 16;
  constexpr double kFolding = 2.6;  // Two full additions, for a bucket that is not affine.
  const AffineCosts affine = affine_costs(cpu.has_lanes);
  const auto cost = [&](SubsetDigits digits, int threads) {
    const double buckets = digits.buckets();
    const auto bytes = static_cast<double>(group.raw_point_bytes());
    const double miss = kCacheMissPerDoubling * doublings(buckets * bytes, kCacheBytes);
    const double addition = affine.addition + affine.exposed_miss * miss;
    const double folding = affine.bucket * buckets + 2 * kFolding * std::sqrt(buckets);
    return shared_cost(threads, digits.sets(), static_cast<double>(points),
                       [&](double some) { return addition * some + folding; });
  };
  CpuSubsetPlan plan{{kMinWindow}, threads_for(cost({8}, 1) / 2, cpu.threads)};
  for (SubsetDigits digits{kMinWindow}; digits.window <= kWidest; ++digits.window) {
    if (cost(digits, plan.threads) < cost(plan.digits, plan.threads)) plan.digits = digits;
  }
  return plan;
}

std::vector<CpuTask> share_work(int threads, int sets, std::uint32_t buckets_in_set,
                                std::uint64_t terms) {
  const int whole = sets / threads;
  const std::size_t parts_in_task = std::max(1U, kBucketsPerTask / buckets_in_set);
  // The sets that are left over lie end to end, and each thread takes an equal length of them.
  const std::uint64_t left = terms * (sets % threads);

  std::vector<CpuTask> tasks;
  for (int thread = 0; thread < threads; ++thread) {
    std::size_t parts = 0;
    const auto add = [&](const SetPart& part) {
      if (parts++ % parts_in_task == 0) tasks.emplace_back();
      tasks.back().push_back(part);
    };
    for (int i = 0; i < whole; ++i) add({thread * whole + i, 0, terms});
    const std::uint64_t end = left * (thread + 1) / threads;
    for (std::uint64_t at = left * thread / threads; at < end; at += tasks.back().back().terms) {
      add({threads * whole + static_cast<int>(at / terms), at % terms,
           std::min(end - at, terms - at % terms)});
    }
  }
  std::ranges::sort(tasks, std::greater{}, [](const CpuTask& task) {
    std::uint64_t length = 0;
    for (const SetPart& part : task) length += part.terms;
    return length;
  });
  return tasks;
}

}  // namespace warpmsm::plan
