#include "plan/cpu/digit_table_planner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "math/lanes/lane_set.hpp"
#include "plan/cost_model.hpp"
#include "plan/cpu/cpu_costs.hpp"

namespace warpmsm::plan {
namespace {

/// Each thread has a table of its own.
constexpr double kMaxSharedTableBytes = 32 << 20;
constexpr int kMaxDigitWindow = 14;

/// Writing an entry of a shared table, whose memory is new.
constexpr double kFreshEntry = 0.08;
/// Reading one, for each doubling of the table beyond the cache.
constexpr double kEntryMissPerDoubling = 0.013;
/// Making the buckets and their adder.
constexpr double kSetUp = 8;
/// Cutting a digit, and finding its entry.
constexpr double kDigit = 0.02;
/// Copying a set's sum, and taking it through GLV's map.
constexpr double kCopy = 0.04;
constexpr double kMap = 0.1;
/// Eight doublings in the lanes take about as long as this many outside them.
constexpr double kEightInLanes = 2;

Recoding digits_of(int bits, int window, int most_sets) {
  const int windows = math::window_count(bits, window);
  const int sets = std::min(most_sets, windows);
  // A lone window has no carry, so its digits stay below the scalars' own bound.
  const std::uint32_t digits = windows == 1 ? (1U << (bits - 1)) - 1 : 1U << (window - 1);
  return {window, windows, sets, (windows - 1) / sets + 1, false, digits, digits};
}

class DigitTableCosts {
 public:
  DigitTableCosts(const math::GroupInfo& group, const DigitTableJob& job, bool has_lanes)
      : job_(job),
        terms_(static_cast<double>(job.terms)),
        rows_(static_cast<double>(job.rows)),
        point_bytes_(static_cast<double>(group.raw_point_bytes())),
        has_lanes_(has_lanes),
        affine_(affine_costs(has_lanes)) {}

  /// Fills in the plan's cost, and how it joins.
  DigitTablePlan completed(DigitTablePlan plan) const {
    const double blocks = std::clamp(terms_ / plan.terms_in_block(), 1.0, rows_);
    const double one_by_one = rows_ * steps(plan, 1, kXyzzDoubling);
    const auto bands = static_cast<double>(util::divide_up(job_.rows, kRowsJoinedAtOnce));
    const double side_by_side = rows_ * steps(plan, affine_.addition, affine_.doubling) +
                                bands * steps(plan, affine_.batch, affine_.batch);
    plan.joins_in_batches = side_by_side < one_by_one;
    plan.cost = kSetUp +
                (plan.shares_table ? shared_table(plan.recoding) : own_tables(plan, blocks)) +
                adding(plan, blocks) + std::min(one_by_one, side_by_side);
    return plan;
  }

  double shared_bytes(const Recoding& recoding) const {
    return static_cast<double>(job_.bases) * recoding.positions * recoding.buckets * point_bytes_;
  }

 private:
  double filling(double columns, const Recoding& recoding) const {
    // Each round has one doubling for each column.
    const double round = affine_.batch + columns * (affine_.doubling - affine_.addition);
    return columns * (recoding.buckets - 1) * affine_.addition +
           std::bit_width(recoding.buckets - 1) * round;
  }

  double own_tables(const DigitTablePlan& plan, double blocks) const {
    return blocks * filling(terms_ / blocks, plan.recoding);
  }

  double shared_table(const Recoding& recoding) const {
    const auto bases = static_cast<double>(job_.bases);
    const auto eights = static_cast<double>(util::divide_up(job_.bases, math::kLanes));
    const double chains = has_lanes_ ? std::min(bases, kEightInLanes * eights) : bases;
    const double position = 1 + kXyzzDoubling * recoding.window * recoding.sets;
    return (recoding.has_table() ? chains * (kInversion + (recoding.positions - 1) * position)
                                 : 0) +
           filling(bases * recoding.positions, recoding) +
           kFreshEntry * shared_bytes(recoding) / point_bytes_;
  }

  double adding(const DigitTablePlan& plan, double blocks) const {
    const double digits = terms_ * plan.halves() * plan.recoding.windows;
    const double sums = rows_ * plan.sums_in_row();
    const double table_bytes = plan.shares_table ? shared_bytes(plan.recoding) : 0;
    const double miss = kEntryMissPerDoubling * kMeasuredPointBytes / point_bytes_ *
                        doublings(table_bytes, kCacheBytes);
    const double last_batches = std::ceil(std::log2(digits / sums));
    return digits * (kDigit + miss) + (digits - sums) * affine_.addition + sums * kCopy +
           (plan.glv ? terms_ * kSplitting + sums / 2 * kMap : 0) +
           blocks * last_batches * affine_.batch;
  }

  /// Joining one row.
  static double steps(const DigitTablePlan& plan, double addition, double doubling) {
    return (plan.sums_in_row() - 1) * addition +
           (plan.recoding.sets - 1) * plan.recoding.window * doubling;
  }

  const DigitTableJob& job_;
  double terms_;
  double rows_;
  double point_bytes_;
  bool has_lanes_;
  AffineCosts affine_;
};

}  // namespace

DigitTablePlan plan_digit_tables(const math::GroupInfo& group, const DigitTableJob& job,
                                 bool has_lanes, const Overrides& overrides) {
  constexpr int kWidestOwnWindow = 6;
  const DigitTableCosts costs(group, job, has_lanes);
  DigitTablePlan best{.recoding = {}, .cost = std::numeric_limits<double>::infinity()};
  const auto consider = [&](const Recoding& recoding, bool glv, bool shares_table) {
    const DigitTablePlan plan = costs.completed({recoding, glv, shares_table});
    if (plan.cost < best.cost) best = plan;
  };
  const bool may_split = group.has_glv() && job.bits > group.half_scalar_bits;
  for (const bool glv : {false, true}) {
    if (may_split ? glv != overrides.glv.value_or(glv) : glv) continue;
    const int bits = glv ? group.half_scalar_bits : job.bits;
    for (int window = kMinWindow; window <= std::min(bits, kWidestOwnWindow); ++window) {
      consider(digits_of(bits, window, bits), glv, false);
    }
    if (job.bases == job.terms) continue;
    for (int window = kMinWindow; window <= std::min(bits, kMaxDigitWindow); ++window) {
      for (int sets = 1; sets < 2 * math::window_count(bits, window); sets *= 2) {
        const Recoding recoding = digits_of(bits, window, sets);
        if (costs.shared_bytes(recoding) <= kMaxSharedTableBytes) consider(recoding, glv, true);
      }
    }
  }
  return best;
}

}  // namespace warpmsm::plan
