#include "plan/ntt_planner.hpp"

#include <algorithm>

#include "math/lanes/lane_set.hpp"
#include "util/rounding.hpp"

namespace warpmsm::plan {
namespace {

/// A GPU's tile then has at least four neighbouring values from each place that it reads, which
/// fill a cache line.
constexpr int kMostScatteredLevels = kTileLevels - 2;

/// The first pass has `first_levels`, and `others` share the rest evenly.
std::vector<NttPass> cut_levels(int log, int first_levels, int others, bool from_natural_order) {
  std::vector<NttPass> passes{{0, first_levels}};
  for (int bit = first_levels; others > 0; bit += passes.back().levels, --others) {
    passes.push_back({bit, (log - bit) / others});
  }
  if (from_natural_order) std::ranges::reverse(passes);
  return passes;
}

}  // namespace

std::vector<NttPass> plan_cpu_ntt(int log, std::uint64_t rows, bool from_natural_order) {
  // Each lane needs a transform of its own, and a second pass cuts a row into many.
  const int fewest = rows < math::kLanes && log >= 3 ? 2 : 1;
  const int count = std::max(fewest, static_cast<int>(util::divide_up(log, kTileLevels)));
  return cut_levels(log, log / count, count - 1, from_natural_order);
}

std::vector<NttPass> plan_gpu_ntt(int log, bool from_natural_order) {
  const int first_levels = std::min(log, kTileLevels);
  const auto others = static_cast<int>(util::divide_up(log - first_levels, kMostScatteredLevels));
  return cut_levels(log, first_levels, others, from_natural_order);
}

}  // namespace warpmsm::plan
