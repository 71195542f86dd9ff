#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "plan/table_planner.hpp"

namespace warpmsm::plan {
namespace {

using Kind = TableRequest::Kind;

/// Memory is worth something too: a table twice as large must be 1.4% faster.
constexpr double kSizePenalty = 0.02;

std::vector<Recoding> candidates(const math::GroupInfo& group, std::uint64_t bases,
                                 TableRequest request, std::uint64_t max_points,
                                 int forced_window) {
  // Wider windows have far more buckets than digits, and their bucket sets are slow to count.
  const int widest =
      std::clamp(static_cast<int>(std::bit_width(request.terms_in_row(bases))) + 2, 6, kMaxWindow);
  const int first = forced_window != 0 ? forced_window : kMinWindow;
  const int last = forced_window != 0 ? forced_window : widest;

  std::vector<Recoding> tables;
  for (int window = first; window <= last; ++window) {
    const int windows = math::window_count(group.scalar_bits, window);
    const auto allows = [&](int points) {
      return request.kind == Kind::kAuto && bases * points <= max_points;
    };
    if (request.kind == Kind::kBucketSet || allows(3 * windows)) {
      tables.push_back(Recoding::with_bucket_set(group, window));
    }
    if (request.kind == Kind::kPoints) {
      tables.push_back(Recoding::signed_digits(group, window, request.points));
    }
    for (int points = 2; points <= windows && allows(points); ++points) {
      const Recoding table = Recoding::signed_digits(group, window, points);
      if (table.positions == points) tables.push_back(table);
    }
  }
  if (request.kind == Kind::kAuto) tables.emplace_back();
  return tables;
}

}  // namespace

Job in_a_batch(Job row) {
  constexpr std::uint64_t kBatchTerms = 1 << 19;
  row.rows = std::clamp<std::uint64_t>(kBatchTerms / row.terms, 1, 128);
  row.terms *= row.rows;
  return row;
}

Recoding plan_table(const math::GroupInfo& group, const Job& bases, TableRequest request,
                    std::uint64_t max_points, const Overrides& overrides, const JobCost& cost) {
  const std::uint64_t terms = std::max<std::uint64_t>(1, bases.terms);
  const auto tables = candidates(group, terms, request, max_points, overrides.window);

  // A table may serve single MSMs or batches, so it is costed on both, by the geometric mean.
  return std::ranges::min(tables, {}, [&](const Recoding& table) {
    const Overrides with_table{.window = table.has_table() ? table.window : overrides.window};
    const Job alone{request.terms_in_row(terms), 1, bases.form, table};
    return std::sqrt(cost(alone, with_table) * cost(in_a_batch(alone), with_table)) *
           std::pow(table.points_per_base(), kSizePenalty);
  });
}

}  // namespace warpmsm::plan
