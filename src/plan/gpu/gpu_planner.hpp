// Decides how a GPU runs an MSM. docs/bucket-method.md defines the words.
#pragma once

#include <cstdint>

#include "plan/gpu/method_choice.hpp"
#include "plan/job.hpp"

namespace warpmsm::plan {

/// The job runs in passes, each of which fills and reduces some sets of buckets of some rows. A
/// pass takes its terms in chunks. A chunk has an entry for each digit of each term, and its sorted
/// entries are cut into equal slices, one for each worker.
struct GpuPlan {
  /// That of a whole chunk.
  GpuMethod method;
  MethodChoice choice;
  /// Whether each scalar is split into two halves, the second for the image of its base. The
  /// recoding is then that of a half.
  bool glv;
  Recoding recoding;
  /// Which sort it takes. See cuda/msm/sort.hpp.
  bool sorts_by_counting;
  /// This is all of the sets, unless their buckets would not fit.
  int sets_per_pass;
  std::uint32_t rows_per_pass;
  /// Chunks double in size from the first, whose upload nothing hides, up to the maximum.
  std::uint32_t first_chunk;
  std::uint32_t max_chunk;
  /// The most slices that a chunk is cut into.
  std::uint32_t slices;
  /// Whether each chunk is sorted on the copy stream, while the chunk before it is being added.
  bool sorts_ahead;
  /// A segment is the range of bucket weights that one worker reduces. A set has `segments` of
  /// them.
  std::uint32_t segment_length;
  std::uint32_t segments;
  /// Whether the GPU, and not the host, joins the sums of each row's sets.
  bool joins_sets;
  MsmScratchShape scratch;
  /// What to reserve for that scratch, which is the same whatever the scalars' lengths. If no plan
  /// fits the budget, it is the least that any plan needs.
  std::uint64_t scratch_bytes;
  /// The expected time, in additions one after another.
  double cost;
  /// The parts of that time which `tune` compares with the card's own.
  struct Stages {
    double sort;
    double accumulate;
    double reduce;
  } stage_costs;

  std::uint32_t halves() const { return glv ? 2 : 1; }
  std::uint32_t sets_at_once() const { return rows_per_pass * sets_per_pass; }
  std::uint32_t max_entries_per_term() const;
  std::uint32_t max_entries() const { return max_chunk * max_entries_per_term(); }

  /// The size of the chunk that follows one of `previous` terms (zero at the start).
  std::uint32_t next_chunk(std::uint32_t previous, std::uint64_t remaining) const;
};

GpuPlan plan_gpu(const math::GroupInfo& group, const Job& job, const GpuTraits& gpu,
                 const Overrides& overrides);

}  // namespace warpmsm::plan
