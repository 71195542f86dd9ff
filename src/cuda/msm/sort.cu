#include "cuda/msm/sort.hpp"

#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>

#include "cuda/runtime/launch.cuh"

namespace warpmsm::cuda {
namespace {

using Words = cub::DoubleBuffer<std::uint32_t>;

constexpr std::uint32_t kTalliesPerThread = 4;

__global__ void __launch_bounds__(plan::kBlockThreads)
    place_tallies(std::uint32_t* tallies, std::uint32_t buckets, std::uint32_t* total) {
  using Scan = cub::BlockScan<std::uint32_t, plan::kBlockThreads>;
  __shared__ Scan::TempStorage storage;
  const std::uint32_t first = thread_index() * kTalliesPerThread;
  std::uint32_t own[kTalliesPerThread];
  for (std::uint32_t i = 0; i < kTalliesPerThread; ++i)
    own[i] = first + i < buckets ? tallies[first + i] : 0;
  // The first warp calls this, and the scan starts from what its first lane returns.
  auto claim = [total](std::uint32_t count) {
    return threadIdx.x == 0 && count != 0 ? atomicAdd(total, count) : 0;
  };
  Scan(storage).ExclusiveSum(own, own, claim);
  for (std::uint32_t i = 0; i < kTalliesPerThread; ++i) {
    if (first + i < buckets) tallies[first + i] = own[i];
  }
}

}  // namespace

void place_buckets(std::uint32_t* tallies, std::uint32_t buckets, std::uint32_t* total,
                   Stream stream) {
  launch(place_tallies, util::divide_up(buckets, kTalliesPerThread), stream, tallies, buckets,
         total);
}

std::size_t cub_workspace_bytes(std::uint32_t count, KeyLayout layout) {
  Words keys;
  Words signed_points;
  std::size_t bytes = 0;
  check(cub::DeviceRadixSort::SortPairs(nullptr, bytes, keys, signed_points, count, 0, layout.bits),
        "size a sort");
  return bytes;
}

plan::Entries sort_entries(plan::Entries entries, plan::Entries spare, std::uint32_t count,
                           KeyLayout layout, std::span<std::byte> workspace, Stream stream) {
  Words keys(entries.keys, spare.keys);
  Words signed_points(entries.signed_points, spare.signed_points);
  std::size_t bytes = workspace.size();
  check(cub::DeviceRadixSort::SortPairs(workspace.data(), bytes, keys, signed_points, count, 0,
                                        layout.bits, stream),
        "sort");
  return {keys.Current(), signed_points.Current()};
}

}  // namespace warpmsm::cuda
