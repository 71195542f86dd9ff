// Runs one MSM on a GPU: queues the stages, chunk by chunk, and finishes on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/backend.hpp"
#include "cuda/device.hpp"
#include "cuda/importer.hpp"
#include "cuda/kernels.hpp"
#include "cuda/stage_timer.hpp"

namespace warpmsm::cuda {

/// A group, its kernels and the GPU that runs them.
struct Engine {
  const core::Group& group;
  const Kernels& kernels;
  std::shared_ptr<Device> device;

  std::size_t affine_bytes() const { return std::size_t{2} * group.info().coordinate_bytes; }
  std::size_t bucket_bytes() const { return 2 * affine_bytes(); }

  /// The device must be current.
  core::GpuTraits traits() const {
    return {device->multiprocessors, kernels.resident_blocks(), device->memory_bytes};
  }
};

/// The points of a job: already on the device, or else arriving with the scalars.
struct PointSource {
  const std::byte* resident = nullptr;
  Importer* importer = nullptr;
};

class Pipeline {
 public:
  /// Waits for its turn on the device. There must be at least one scalar.
  Pipeline(const Engine& engine, PointSource points, core::ScalarView scalars,
           const core::Settings& settings);

  core::RawPoint run();

 private:
  /// The windows of one pass.
  struct Windows {
    int first;
    int count;
  };

  void carve_scratch();
  void add_chunk(std::size_t first, std::uint32_t count, Windows windows);
  void accumulate(Entries sorted, std::uint32_t entry_count, const std::byte* points);
  void reduce(Windows windows, std::byte* window_sums);

  template <class Stage>
  void run_stage(const char* name, const Stage& stage);

  const Engine& engine_;
  Device& device_;
  Turn turn_;
  PointSource points_;
  core::ScalarView scalars_;
  core::GpuPlan plan_;
  KeyLayout layout_;
  StageTimer timer_;

  // The parts of the scratch.
  std::uint8_t* staged_scalars_ = nullptr;
  std::byte* chunk_points_ = nullptr;
  Entries entries_{};
  Entries spare_entries_{};
  std::byte* sort_workspace_ = nullptr;
  std::size_t sort_workspace_bytes_ = 0;
  std::uint32_t* live_ = nullptr;
  std::byte* buckets_ = nullptr;
  Pieces pieces_{};
  Pieces spare_pieces_{};
  std::byte* sums_ = nullptr;
  std::byte* spans_ = nullptr;
};

}  // namespace warpmsm::cuda
