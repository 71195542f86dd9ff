// The rows of a batch on their way to a GPU, which reads their scalars, and their indices if it
// holds the bases.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/requests.hpp"
#include "cuda/host_copies.hpp"
#include "cuda/runtime/job_buffers.hpp"
#include "cuda/runtime/locked_device.hpp"

namespace warpmsm::cuda {

class GpuRows {
 public:
  /// The host picks the points of bases that stream, so for those this fetches any indices.
  GpuRows(std::span<const core::Row> rows, bool bases_are_resident, void* stream);

  std::span<const core::Row> all() const { return rows_; }
  bool gpu_checks_indices() const { return gpu_reads_indices_; }
  bool are_in_callers_gpu_memory() const;

  /// The most that one term takes of the scratch on its way.
  std::uint64_t staged_term_bytes() const;

  /// If they take more than `most_bytes`, or there is no room, they stay and later go in chunks.
  void upload_at_once(std::uint64_t most_bytes, JobBuffers& buffers, const LockedDevice& locked);

  /// `term` is counted over all the rows. It does nothing for plan::kNoFault.
  void refuse_bad_index(plan::FirstFault term) const;

 private:
  std::uint64_t staged_term_bytes(const core::Row& row) const;

  std::vector<core::Row> rows_;
  bool gpu_reads_indices_;
  HostCopies index_copies_;
};

}  // namespace warpmsm::cuda
