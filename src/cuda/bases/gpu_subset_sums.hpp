// The sums of random subsets of some points, on a GPU. plan/scalars/subsets.hpp has the method. The
// sort, the accumulation and the merge are those of an MSM.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/gpu_group.hpp"
#include "util/random_stream.hpp"

namespace warpmsm::cuda {

/// Each function only queues its work.
class SubsetSums {
 public:
  /// `gpu` must have the group's native form, and outlive this.
  SubsetSums(const GpuGroup& gpu, const plan::SubsetScratch& scratch, plan::MethodChoice choice,
             const util::RandomStream& random, Stream stream);

  /// Puts `count` stored points, which lie `step` apart, into their subsets. They take one word
  /// each of the random stream, from its next whole block on.
  void add(const std::byte* points, std::size_t count, std::size_t step);

  /// Ends the sums, and copies all plan::kSubsets of them to the host.
  void download(std::byte* to) const;

 private:
  void add_chunk(const std::byte* points, std::uint32_t count, std::uint32_t step);

  const GpuGroup& gpu_;
  plan::SubsetScratch scratch_;
  plan::MethodChoice choice_;
  util::RandomStream random_;
  Stream stream_;
  std::uint64_t next_block_ = 0;
};

}  // namespace warpmsm::cuda
