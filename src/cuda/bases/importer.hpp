#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/requests.hpp"
#include "cuda/bases/gpu_subset_sums.hpp"
#include "cuda/bases/verdict.hpp"
#include "cuda/gpu_group.hpp"
#include "cuda/runtime/uploader.hpp"

namespace warpmsm::cuda {

/// Brings encoded points to the GPU chunk by chunk, unless they are there, and decodes and checks
/// them. The chunks must come in order. They may come again, and are then only decoded.
class Importer {
 public:
  /// Without `subsets`, any subgroup test is left to the host.
  Importer(const GpuGroup& gpu, const core::Source& source, const LockedDevice& locked,
           plan::DecodeScratch scratch, const std::optional<plan::SubsetScratch>& subsets,
           const plan::Overrides& overrides);

  /// Queues the upload of a chunk on the copy stream.
  void upload(std::size_t first, std::size_t count);

  /// Queues the decoding of that chunk on the compute stream, which must first wait for the upload.
  void decode(std::byte* to) const;

  /// Queues the rest of the chunk's checks, on the decoded points. The next upload may go beside
  /// it.
  void test(const std::byte* points);

  /// Call it once, after the last chunk.
  Verdict take_verdict() { return std::move(verdict_); }

 private:
  const GpuGroup& gpu_;
  core::Source source_;
  const LockedDevice& locked_;
  plan::DecodeScratch scratch_;
  std::optional<SubsetSums> subsets_;
  Verdict verdict_;
  bool has_reported_ = false;
  codec::PointView chunk_;
  std::size_t first_ = 0;
};

}  // namespace warpmsm::cuda
