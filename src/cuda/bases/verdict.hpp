// Whether the points that a GPU has decoded are good.
//
// An exact test for the subgroup is one long chain of additions, which would take a GPU an
// estimated 0.8 ms however few the points. So the host makes those tests, on the sums of the
// subsets or on a short list's own points, while the GPU goes on with the operation.
#pragma once

#include <memory>
#include <optional>

#include "core/requests.hpp"
#include "cuda/bases/gpu_subset_sums.hpp"
#include "cuda/gpu_group.hpp"
#include "cuda/host_copies.hpp"
#include "cuda/runtime/job_buffers.hpp"

namespace warpmsm::cuda {

class Verdict {
 public:
  /// Make it before the operation's kernels are queued. The GPU must be current. The source's
  /// points must outlive this.
  Verdict(const GpuGroup& gpu, const core::Source& source, bool has_subsets);

  /// Queues the copy of what the GPU has found.
  void queue(const plan::FirstFault* first_fault, const std::optional<SubsetSums>& subsets,
             Stream stream) const;

  /// Throws for the first bad point, or WrongResult if the GPU blames points that are good. It
  /// waits only for that copy, and needs no lock.
  void require_good(const core::Settings& settings) const;

 private:
  bool are_in_subgroup(std::span<std::byte> sums, const core::Settings& settings) const;
  void require_good_on_host(const core::Source& source, const core::Settings& settings) const;

  GpuGroup gpu_;
  HostCopies copies_{std::nullopt};
  core::Source source_;
  bool has_subsets_;
  std::unique_ptr<JobBuffers> buffers_;
  /// The first fault, and then any sums.
  std::byte* findings_;
};

}  // namespace warpmsm::cuda
