// Bases, and their table, in a GPU's memory. If they do not fit there, they are in the host's.
#pragma once

#include <cstddef>
#include <utility>

#include "core/backend.hpp"
#include "cuda/gpu_group.hpp"
#include "cuda/msm/workspace.hpp"
#include "plan/gpu/memory_planner.hpp"

namespace warpmsm::cuda {

class GpuBases final : public core::ResidentBases {
 public:
  GpuBases(GpuGroup gpu, const plan::Recoding& table) : gpu_(std::move(gpu)), table_(table) {}

  /// Waits for the queued MSMs, which may be reading the points.
  ~GpuBases() override { wait_ignoring_errors(gpu_.device->scratch.last_use); }

  /// Call it once, before anything else.
  void import(const core::Source& source, const core::Settings& settings);

  core::Sums msm(std::span<const core::Row> rows, const core::Settings& settings) const override;
  core::Pending submit(const core::Row& row, const core::Settings& settings) const override;
  void export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const override;
  std::uint64_t gpu_bytes() const override { return gpu_bytes_; }

 private:
  struct Stored {
    Verdict verdict;
    /// Whether a point does not exist in the form.
    bool lacks_image;
  };

  /// The part of `import` that holds the GPU's lock.
  Stored store(const core::Source& source, const core::Settings& settings);
  /// For a launch that multiplies that many of the job's bases.
  plan::GpuMethod table_method(const plan::Import& job, std::uint64_t bases,
                               const core::Settings& settings) const;
  plan::ImportPlan plan_within_memory(const plan::Import& job, const core::Settings& settings,
                                      const LockedDevice& locked) const;
  void allocate_points(const plan::Import& job, const plan::ImportPlan& plan,
                       const LockedDevice& locked);
  MsmPoints points() const;

  std::byte* point(std::size_t i) const {
    return (pinned_ ? pinned_.get() : resident_.get()) + i * gpu_.stored_bytes();
  }

  GpuGroup gpu_;
  plan::Recoding table_;
  codec::Validation validation_ = codec::Validation::kOnCurve;
  std::uint64_t gpu_bytes_ = 0;
  Buffer resident_;
  PinnedBuffer pinned_;
  Buffer bucket_set_weights_;
  Buffer bucket_set_digits_;
};

}  // namespace warpmsm::cuda
