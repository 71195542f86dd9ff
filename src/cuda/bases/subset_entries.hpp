// Draws the subgroup test's random digits on a GPU. It is the same for every group.
#pragma once

#include <cstdint>

#include "cuda/runtime/stream_calls.hpp"
#include "plan/gpu/scratch_layouts.hpp"
#include "util/random_stream.hpp"

namespace warpmsm::cuda {

struct SubsetEntryStage {
  /// The points, and how far apart they are stored.
  std::uint32_t count;
  std::uint32_t step;
  plan::SubsetDigits digits;
  util::RandomStream random;
  std::uint64_t first_block;
  plan::Entries entries;
  std::uint32_t* entry_count;
};

/// Writes an entry for each digit of each point, set by set, and then their number.
void write_subset_entries(const SubsetEntryStage& stage, Stream stream);

}  // namespace warpmsm::cuda
