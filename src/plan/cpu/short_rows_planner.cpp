#include "plan/cpu/short_rows_planner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "plan/cpu/cpu_costs.hpp"
#include "plan/cpu/digit_table_planner.hpp"

namespace warpmsm::plan {
namespace {

/// Rows of up to 2^c terms are of class c. Buckets win on longer rows than the last class has,
/// whatever they share.
constexpr int kClasses = 13;

/// A task's decoded scalars then take about 10 MB.
constexpr std::uint64_t kMaxTaskTerms = 1 << 18;

int class_of(const RowExtent& row) {
  const bool has_narrow_indices = row.end_base <= std::numeric_limits<std::uint32_t>::max();
  return has_narrow_indices ? std::min(kClasses, static_cast<int>(std::bit_width(row.terms - 1)))
                            : kClasses;
}

/// Some rows, taken as one job.
struct Pile {
  void add(const Pile& other) {
    rows += other.rows;
    terms += other.terms;
    first_base = std::min(first_base, other.first_base);
    end_base = std::max(end_base, other.end_base);
    bits = std::max(bits, other.bits);
  }

  std::uint64_t rows = 0;
  std::uint64_t terms = 0;
  std::uint64_t first_base = kNoLimit;
  std::uint64_t end_base = 0;
  int bits = kMinWindow;
};

/// The rows below some class, summed together.
struct Cut {
  int classes = 0;
  std::uint64_t terms = 0;
  std::uint64_t tasks = 0;
  int threads = 1;
  double cost = 0;
};

Cut together(const math::GroupInfo& group, const Pile& pile, int classes, CpuTraits cpu,
             const Overrides& overrides) {
  const auto cost_of_one_in = [&](std::uint64_t tasks) {
    const std::uint64_t terms = util::divide_up(pile.terms, tasks);
    const DigitTableJob job{terms, util::divide_up(pile.rows, tasks),
                            std::min(terms, pile.end_base - pile.first_base), pile.bits};
    return plan_digit_tables(group, job, cpu.has_lanes, overrides).cost;
  };
  const auto most_threads = static_cast<int>(std::min<std::uint64_t>(cpu.threads, pile.rows));
  const int threads = most_threads == 1 ? 1 : threads_for(cost_of_one_in(1), most_threads);
  const std::uint64_t rounds = util::divide_up(pile.terms, threads * kMaxTaskTerms);
  return {classes, pile.terms, rounds * threads, threads,
          static_cast<double>(rounds) * cost_of_one_in(rounds * threads) +
              kThreadStart * (threads - 1)};
}

Cut best_cut(const math::GroupInfo& group, std::span<const RowExtent> rows, const Recoding& table,
             CpuTraits cpu, const Overrides& overrides) {
  std::array<Pile, kClasses + 1> piles;
  for (const RowExtent& row : rows) {
    piles[class_of(row)].add({1, row.terms, row.first_base, row.end_base, row.bits});
  }
  Cut best;
  double most_saved = 0;
  double one_by_one = 0;
  Pile shorter;
  for (int classes = 1; classes <= kClasses; ++classes) {
    const Pile& pile = piles[classes - 1];
    if (pile.rows == 0) continue;
    shorter.add(pile);
    const Job job{.terms = pile.terms,
                  .rows = pile.rows,
                  .table = table,
                  .scalar_bits = narrow_bits(group, pile.bits)};
    one_by_one += plan_cpu(group, job, cpu, overrides).cost;
    const Cut cut = together(group, shorter, classes, cpu, overrides);
    if (one_by_one - cut.cost <= most_saved && !overrides.cpu_method) continue;
    most_saved = one_by_one - cut.cost;
    best = cut;
  }
  return best;
}

}  // namespace

ShortRowsPlan plan_short_rows(const math::GroupInfo& group, std::span<const RowExtent> rows,
                              const Recoding& table, CpuTraits cpu, const Overrides& overrides) {
  const bool is_allowed =
      rows.size() > 1 && overrides.window == 0 &&
      overrides.cpu_method.value_or(CpuMethod::kDigitTables) == CpuMethod::kDigitTables;
  const Cut cut = is_allowed ? best_cut(group, rows, table, cpu, overrides) : Cut{};
  ShortRowsPlan plan{std::vector<std::vector<std::size_t>>(cut.tasks), cut.threads, {}};
  const std::uint64_t terms_in_task = cut.tasks == 0 ? 1 : util::divide_up(cut.terms, cut.tasks);
  std::uint64_t dealt = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (class_of(rows[row]) >= cut.classes) {
      plan.others.push_back(row);
      continue;
    }
    plan.tasks[(dealt + rows[row].terms / 2) / terms_in_task].push_back(row);
    dealt += rows[row].terms;
  }
  return plan;
}

}  // namespace warpmsm::plan
