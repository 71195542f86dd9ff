#include "plan/gpu/row_classes.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "plan/cost_model.hpp"

namespace warpmsm::plan {
namespace {

/// The host's time to plan and queue one more job, in additions one after another (estimated).
constexpr double kClassCost = 20;

/// A smaller gain is within the error of the cost model.
constexpr double kMostAfterCut = 0.95;

/// A bin holds the rows whose lengths round up to one power of two. Cuts fall between bins.
int bin_of(std::uint64_t length) { return static_cast<int>(std::bit_width(length - 1)); }

struct LengthBin {
  std::uint64_t terms = 0;
  std::uint64_t rows = 0;
  /// Its class, once that is known.
  std::size_t owner = 0;
};

class RowCutter {
 public:
  RowCutter(const math::GroupInfo& group, const Job& batch, const GpuTraits& gpu,
            const Overrides& overrides)
      : group_(group), batch_(batch), gpu_(gpu), overrides_(overrides) {}

  /// Gives the bins their classes, counted from `next`, and returns the number after the last.
  std::size_t assign(std::span<LengthBin> bins, std::size_t next) const {
    while (bins.front().rows == 0) bins = bins.subspan(1);
    while (bins.back().rows == 0) bins = bins.first(bins.size() - 1);
    if (const std::size_t cut = bins.size() > 1 ? best_cut(bins) : 0) {
      return assign(bins.first(cut), assign(bins.subspan(cut), next));
    }
    for (LengthBin& bin : bins) bin.owner = next;
    return next + 1;
  }

 private:
  Job job_of(std::span<const LengthBin> bins) const {
    Job job = batch_;
    job.terms = job.rows = 0;
    for (const LengthBin& bin : bins) {
      job.terms += bin.terms;
      job.rows += bin.rows;
    }
    return job;
  }

  /// The time that the additions alone would take on a full card.
  double rough_cost(std::span<const LengthBin> bins) const {
    struct Rough {
      double cost;
    };
    const Job job = job_of(bins);
    const auto additions = [&](const Recoding& all) {
      const Recoding reached = job.lengths != nullptr ? all.cut_to(job.lengths->longest()) : all;
      const double digits = job.lengths != nullptr ? job.lengths->digits(all.window) : all.windows;
      constexpr double kBucketCost = 3;  // Two full additions.
      return Rough{static_cast<double>(job.terms) * digits +
                   static_cast<double>(job.rows) * kBucketCost * reached.sets * reached.buckets};
    };
    return cheapest_plan(group_, job, overrides_, additions).cost /
           static_cast<double>(gpu_.wave(group_));
  }

  double cost(std::span<const LengthBin> bins) const {
    return plan_gpu(group_, job_of(bins), gpu_, overrides_).cost;
  }

  /// How many of the bins go before the cut, or zero if none pays. Whole plans for every cut would
  /// take longer than a small batch does, so the rough cost picks one, and the plans judge it.
  std::size_t best_cut(std::span<const LengthBin> bins) const {
    if (overrides_.cuts_into_classes) return *overrides_.cuts_into_classes ? 1 : 0;
    std::size_t best = 0;
    double least = rough_cost(bins) - kClassCost;
    for (std::size_t cut = 1; cut < bins.size() && least > 0; ++cut) {
      if (bins[cut].rows == 0) continue;
      const double both = rough_cost(bins.first(cut)) + rough_cost(bins.subspan(cut));
      if (both >= least) continue;
      least = both;
      best = cut;
    }
    if (best == 0) return 0;
    const double apart = cost(bins.first(best)) + cost(bins.subspan(best)) + kClassCost;
    return apart < kMostAfterCut * cost(bins) ? best : 0;
  }

  const math::GroupInfo& group_;
  const Job& batch_;
  const GpuTraits& gpu_;
  const Overrides& overrides_;
};

}  // namespace

bool differ_in_length(std::span<const std::uint64_t> row_lengths) {
  const auto [shortest, longest] = std::ranges::minmax(row_lengths);
  return bin_of(shortest) != bin_of(longest);
}

std::vector<RowClass> plan_row_classes(const math::GroupInfo& group, const Job& batch,
                                       std::span<const std::uint64_t> row_lengths,
                                       const GpuTraits& gpu, const Overrides& overrides) {
  std::array<LengthBin, std::bit_width(kMaxTerms)> bins{};
  for (const std::uint64_t length : row_lengths) {
    bins.at(bin_of(length)).terms += length;
    ++bins.at(bin_of(length)).rows;
  }
  std::vector<RowClass> classes(RowCutter(group, batch, gpu, overrides).assign(bins, 0));
  for (std::size_t row = 0; row < row_lengths.size(); ++row) {
    classes[bins.at(bin_of(row_lengths[row])).owner].push_back(row);
  }
  return classes;
}

}  // namespace warpmsm::plan
