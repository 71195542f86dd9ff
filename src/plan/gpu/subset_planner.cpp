#include "plan/gpu/subset_planner.hpp"

#include <algorithm>

namespace warpmsm::plan {
namespace {

/// Four sets are the fewest that two passes of the sort can give.
constexpr int kWidestSubsetWindow = 16;

/// Its slices are then 80 entries long or more, and its buffers take about 100 MB.
constexpr std::uint64_t kMaxSubsetChunk = 1 << 20;

/// In mixed additions: a team's two full additions for a bucket, and the launch of a level.
constexpr double kFoldingBucket = 3.6;
constexpr double kFoldingLevel = 1.2;

}  // namespace

SubsetScratchShape plan_subsets(const math::GroupInfo& group, std::uint64_t points,
                                const GpuTraits& gpu, const Overrides& overrides) {
  if (points <= kMaxPointsTestedSingly || gpu.budget < kLeastBudgetForSubsets) return {};
  const std::uint64_t room = gpu.budget / 4;
  const auto cost = [&](SubsetDigits digits) {
    return digits.sets() * (static_cast<double>(points) + kFoldingBucket * digits.buckets()) /
               static_cast<double>(gpu.wave(group)) +
           kFoldingLevel * digits.window;
  };
  SubsetScratchShape shape{{kMinWindow}, group.sum_bytes()};
  for (SubsetScratchShape wider = shape; ++wider.digits.window <= kWidestSubsetWindow;) {
    if (bytes_of(wider) <= room / 2 && cost(wider.digits) < cost(shape.digits)) shape = wider;
  }

  // The slices get up to a quarter of what the buckets leave, and the entries the rest.
  const auto fitting = [&](std::uint64_t SubsetScratchShape::* count) {
    return (room - std::min(room, bytes_of(shape))) / bytes_for_each(shape, count);
  };
  const std::uint64_t chunk =
      std::min(points, overrides.max_chunk != 0 ? overrides.max_chunk : kMaxSubsetChunk);
  const std::uint64_t entries = chunk * shape.digits.sets();
  shape.slices = std::min({gpu.workers_for(group, entries, gpu.resident_blocks),
                           util::divide_up(entries, kMinSliceLength),
                           fitting(&SubsetScratchShape::slices) / 4});
  shape.chunk_points = std::min(chunk, fitting(&SubsetScratchShape::chunk_points));
  return shape.slices > 0 && shape.chunk_points > 0 ? shape : SubsetScratchShape{};
}

}  // namespace warpmsm::plan
