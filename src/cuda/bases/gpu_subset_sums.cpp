#include "cuda/bases/gpu_subset_sums.hpp"

#include <algorithm>

#include "cuda/kernels.hpp"
#include "cuda/msm/sort.hpp"

namespace warpmsm::cuda {

SubsetSums::SubsetSums(const GpuGroup& gpu, const plan::SubsetScratch& scratch,
                       plan::MethodChoice choice, const util::RandomStream& random, Stream stream)
    : gpu_(gpu), scratch_(scratch), choice_(choice), random_(random), stream_(stream) {
  gpu.kernels.buckets.clear({scratch.buckets, scratch.digits.sets() * scratch.digits.buckets()},
                            stream);
}

void SubsetSums::add(const std::byte* points, std::size_t count, std::size_t step) {
  for (std::size_t first = 0; first < count; first += scratch_.chunk_points) {
    add_chunk(points + first * step * gpu_.stored_bytes(),
              std::min<std::size_t>(scratch_.chunk_points, count - first), step);
  }
}

void SubsetSums::add_chunk(const std::byte* points, std::uint32_t count, std::uint32_t step) {
  write_subset_entries(
      {count, step, scratch_.digits, random_, next_block_, scratch_.entries, scratch_.entry_count},
      stream_);
  next_block_ += util::divide_up(count, util::RandomStream::kWordsInBlock);

  const std::uint32_t entries = count * scratch_.digits.sets();
  KeyLayout layout(scratch_.digits.buckets());
  layout.bits = scratch_.digits.window;  // The digit 0 has a bucket like any other.
  const plan::Entries sorted =
      sort_entries(scratch_.entries, scratch_.spare_entries, entries, layout,
                   {scratch_.sort_workspace, plan::sort_workspace_bytes(entries)}, stream_);

  plan::PartialSums partial_sums = scratch_.partial_sums;
  partial_sums.count =
      std::min<std::uint64_t>(scratch_.slices, util::divide_up(entries, plan::kMinSliceLength));
  gpu_.kernels.arithmetic(choice_.for_workers(partial_sums.count))
      .accumulate({sorted, scratch_.entry_count, points, {layout, scratch_.buckets, partial_sums}},
                  stream_);
  gpu_.kernels.buckets.merge({partial_sums, {layout, scratch_.buckets, scratch_.merged_sums}},
                             stream_);
}

void SubsetSums::download(std::byte* to) const {
  for (int bit = scratch_.digits.window - 1; bit >= 0; --bit) {
    gpu_.kernels.buckets.fold({scratch_.buckets, scratch_.digits, bit, scratch_.sums}, stream_);
  }
  copy_to_host(to, scratch_.sums, plan::kSubsets * gpu_.sum_bytes(), stream_);
}

}  // namespace warpmsm::cuda
