// Draws the subgroup test's random digits.
#include "cuda/kernels.hpp"
#include "cuda/runtime/launch.cuh"

namespace warpmsm::cuda {
namespace {

constexpr std::uint32_t kPointsPerThread = util::RandomStream::kWordsInBlock;

__global__ void __launch_bounds__(plan::kBlockThreads) draw_subsets(SubsetEntryStage stage) {
  const std::uint32_t first = thread_index() * kPointsPerThread;
  if (first >= stage.count) return;
  if (first == 0) *stage.entry_count = stage.count * stage.digits.sets();
  const auto bits = stage.random.block(stage.first_block + thread_index());
#pragma unroll 1
  for (int set = 0; set < stage.digits.sets(); ++set) {
#pragma unroll
    for (std::uint32_t i = 0; i < kPointsPerThread; ++i) {
      if (first + i >= stage.count) continue;
      const std::uint32_t place = set * stage.count + first + i;
      stage.entries.keys[place] = set * stage.digits.buckets() + stage.digits.digit(bits[i], set);
      stage.entries.signed_points[place] = 2 * (first + i) * stage.step;
    }
  }
}

}  // namespace

void write_subset_entries(const SubsetEntryStage& stage, Stream stream) {
  launch(draw_subsets, util::divide_up(stage.count, kPointsPerThread), stream, stage);
}

}  // namespace warpmsm::cuda
