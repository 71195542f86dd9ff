// Runs a batch of MSMs on a GPU. docs/bucket-method.md explains the stages.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/backend.hpp"
#include "cuda/gpu_group.hpp"
#include "cuda/msm/gpu_rows.hpp"
#include "cuda/msm/workspace.hpp"
#include "cuda/runtime/stage_timer.hpp"

namespace warpmsm::cuda {

/// Whether queue_msm may wait for the GPU.
enum class Waiting : std::uint8_t {
  /// Each chunk's upload hides behind additions, and scalars on the GPU are sampled. That is
  /// fastest.
  kAllowed,
  /// All the scalars go first, if the GPU has room for them, so that it waits only for the bus.
  kAvoided,
};

/// A batch whose kernels are all queued. Destroying it waits for them.
struct QueuedMsm {
  /// Waits for the kernels, finishes the sums on the host, and checks them. Call it once.
  core::Sums finish();

  /// The first row in which the GPU found an index out of range. If it checks any, this waits.
  std::optional<std::size_t> row_with_bad_index() const;

  GpuGroup gpu;
  codec::Validation validation;
  StageTimer timer;
  /// Once the kernels are queued, these only serve to name a bad index.
  GpuRows rows;
  std::unique_ptr<JobBuffers> buffers{};
  int sums_per_row = 0;
  int window = 0;
  int threads = 1;
  /// Set if the points are the caller's own. It must be heard before the sums are used.
  std::optional<Verdict> verdict{};
};

/// There must be at least one row, and no row may be empty. All the rows have indices, or none has.
QueuedMsm queue_msm(const GpuGroup& gpu, const MsmPoints& points, std::span<const core::Row> given,
                    const core::Settings& settings, Waiting waiting = Waiting::kAllowed);

/// The sums of such rows, on bases that the library holds. Rows that differ much in length run as
/// several jobs; see plan/gpu/row_classes.hpp.
core::Sums run_batch(const GpuGroup& gpu, const MsmPoints& points, std::span<const core::Row> rows,
                     const core::Settings& settings);

}  // namespace warpmsm::cuda
