// The buffers of one batch of MSMs, with a function that queues each stage on them. queue_msm, in
// pipeline.cpp, calls those in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/requests.hpp"
#include "cuda/bases/importer.hpp"
#include "cuda/gpu_group.hpp"
#include "cuda/msm/chunker.hpp"
#include "cuda/runtime/stage_timer.hpp"

namespace warpmsm::cuda {

/// Where the points of an MSM are. Exactly one of the first three is set.
struct MsmPoints {
  /// Stored points in the GPU's memory.
  const std::byte* resident = nullptr;
  /// Stored points in the host's pinned memory, which are uploaded with each chunk of their
  /// scalars.
  const std::byte* pinned = nullptr;
  /// The caller's own points, for one row. They are uploaded likewise, and decoded each time.
  const core::Source* encoded = nullptr;

  plan::Recoding table{};
  const std::uint32_t* bucket_set_weights = nullptr;
  const plan::Decomposition* bucket_set_digits = nullptr;
  /// What the resident points and those two tables take of the GPU's memory.
  std::uint64_t gpu_bytes = 0;
  /// How the points were checked, or will be as they arrive.
  codec::Validation validation = codec::Validation::kOnCurve;
};

/// Some sets of buckets of some rows, which are filled and reduced together.
struct Pass {
  std::span<const core::Row> rows;
  int first_set;
  int sets;
  /// How many terms the rows before these have.
  std::uint64_t first_term;

  std::uint32_t set_count() const { return static_cast<std::uint32_t>(rows.size()) * sets; }
};

class Workspace {
 public:
  /// It keeps references to all but the scratch and the job.
  Workspace(const GpuGroup& gpu, const MsmPoints& points, const plan::Job& job,
            const plan::GpuPlan& plan, const plan::MsmScratch& scratch, const LockedDevice& locked,
            StageTimer& timer, const plan::Overrides& overrides);

  /// Lets later uploads overwrite the staged input, once the kernels that are now queued have run.
  void let_uploads_begin() const;

  /// The first comes before any upload, and the second after the last pass. It copies the number of
  /// the first term whose index is out of range, or plan::kNoFault.
  void begin_checking_indices() const;
  void download_first_bad_index(std::byte* to) const;

  void clear_buckets(const Pass& pass);

  // These run for each chunk.

  /// Brings the chunk's scalars and indices to the GPU, and its points unless they are resident.
  void upload(const Pass& pass, const Chunker& chunk);
  /// Makes an entry of each digit of each scalar, and brings those of each bucket together.
  void sort_digits(const Pass& pass);
  /// Does nothing unless the points are the caller's own.
  void decode_points();
  /// Does nothing without GLV.
  void derive_images();
  /// Adds the caller's own points to the subsets of the subgroup test, if there is one.
  void test_points();
  /// Adds each slice of the entries into its buckets.
  void accumulate();
  /// Adds what the slices could not: the partial sums of buckets that straddle them.
  void merge();

  // These end a pass.

  /// Turns each set of buckets into the sum of weight * bucket.
  void reduce(const Pass& pass);
  /// Turns each row's sets into one sum.
  void join_sets(const Pass& pass);
  /// Copies the pass's sums to `to`, and returns where they end.
  std::byte* download(const Pass& pass, std::byte* to) const;

  /// For the caller's own points, after the last pass.
  Verdict take_verdict();

 private:
  void upload_points(std::span<const core::Row> parts);
  void upload_picked_points(const core::Row& part, std::size_t each, std::byte* to) const;
  plan::Entries radix_sort(const DigitsStage& digits);
  plan::Entries counting_sort(const DigitsStage& digits, const Pass& pass);
  ChunkTerms chunk_terms() const;
  const std::byte* stored_points() const {
    return points_.resident != nullptr ? points_.resident : scratch_.points;
  }
  KeyLayout key_layout() const { return KeyLayout(plan_.recoding.buckets); }
  Stream sort_stream() const {
    return plan_.sorts_ahead ? locked_.copy_stream() : locked_.compute_stream();
  }

  template <class Stage>
  void queue(const char* name, Launch<Stage> launch, const Stage& stage, Stream stream);
  template <class Stage>
  void queue(const char* name, Launch<Stage> launch, const Stage& stage);

  const GpuGroup& gpu_;
  const MsmPoints& points_;
  const plan::GpuPlan& plan_;
  plan::MsmScratch scratch_;
  const LockedDevice& locked_;
  StageTimer& timer_;
  bool uses_copy_stream_;
  std::optional<Importer> importer_;

  // What one stage of the current chunk leaves for the next.
  codec::ScalarFormat scalar_format_;
  std::vector<plan::RowPart> row_parts_;
  std::uint32_t indexed_bases_ = 0;
  std::uint32_t entry_count_ = 0;
  plan::Entries sorted_{};
};

}  // namespace warpmsm::cuda
