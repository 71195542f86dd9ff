// Runs a batch of MSMs on a GPU: queues the stages, chunk by chunk, and finishes on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/backend.hpp"
#include "cuda/chunker.hpp"
#include "cuda/engine.hpp"
#include "cuda/importer.hpp"
#include "cuda/stage_timer.hpp"

namespace warpmsm::cuda {

/// The points of a job: already on the device, or else arriving with the scalars of its one row.
struct PointSource {
  const std::byte* resident = nullptr;
  core::Recoding table{};
  const std::uint32_t* bucket_set_weights = nullptr;
  const core::Decomposition* bucket_set_digits = nullptr;
  Importer* importer = nullptr;
};

class Pipeline {
 public:
  /// Waits for its turn on the device. There must be at least one row, and none empty.
  Pipeline(const Engine& engine, const PointSource& points, std::span<const core::Row> rows,
           const core::Settings& settings);

  core::Results run();

 private:
  struct Pass {
    std::span<const core::Row> rows;
    int first_set;
    int sets;

    std::uint32_t all_sets() const { return static_cast<std::uint32_t>(rows.size()) * sets; }
  };

  void carve_scratch();
  void fill_buckets(const Pass& pass);
  void upload(Chunker& chunk);
  Entries sort_digits(const Chunker& chunk, const Pass& pass, std::uint32_t entry_count);
  void accumulate(Entries sorted, std::uint32_t entry_count);
  void reduce(const Pass& pass, std::vector<std::byte>& sums);
  std::uint32_t after_merging(std::uint32_t pieces) const;

  template <class Stage>
  void run_stage(const char* name, const Stage& stage);

  const Engine& engine_;
  Device& device_;
  Turn turn_;
  PointSource points_;
  std::span<const core::Row> rows_;
  core::GpuPlan plan_;
  KeyLayout layout_;
  StageTimer timer_;

  // The parts of the scratch.
  std::uint8_t* staged_scalars_ = nullptr;
  RowPart* staged_parts_ = nullptr;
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
