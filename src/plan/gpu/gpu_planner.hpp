// Decides how a GPU runs an MSM. docs/glossary.md defines the words.
#pragma once

#include <algorithm>
#include <cstdint>

#include "plan/gpu/gpu_constants.hpp"
#include "plan/job.hpp"

namespace warpmsm::plan {

struct GpuTraits {
  std::uint32_t multiprocessors;
  /// How many blocks of the accumulation kernel one SM holds.
  std::uint32_t resident_blocks;
  /// The bytes of its memory that a plan may use.
  std::uint64_t budget;
  Tuning tuning{};
  /// Whether the affine method has passed its self-test. If not, not even an override gets it.
  bool trusts_affine = true;
  /// The tensor method's `resident_blocks`. It is zero if the card lacks that method or failed its
  /// self-test, and then not even an override gets it.
  std::uint32_t tensor_blocks = 0;
  /// This decides between the integer and the tensor method at sizes that were not tuned.
  bool tensor_won_race = false;

  /// A wave is the number of workers that gives each scheduler of each SM one warp.
  std::uint64_t wave(const math::GroupInfo& group) const {
    return std::uint64_t{multiprocessors} * kBlockThreads / group.degree;
  }

  /// The workers for that many additions, by a kernel of which an SM holds `blocks`. They fill a
  /// whole number of waves, so that all SMs finish together.
  std::uint64_t workers_for(const math::GroupInfo& group, std::uint64_t additions,
                            std::uint32_t blocks) const {
    const std::uint64_t waves = additions / (wave(group) * tuning.work_per_warp) + 1;
    return wave(group) * std::min<std::uint64_t>(waves, blocks);
  }

  GpuTraits with_budget(std::uint64_t bytes) const {
    GpuTraits traits = *this;
    traits.budget = bytes;
    return traits;
  }
};

/// Which arithmetic a launch takes. The tensor arithmetic waits on shared memory, and gains only
/// where a scheduler has a second warp to run meanwhile. With one it is estimated to be up to 30%
/// slower.
struct ArithmeticChoice {
  std::uint64_t fewest_tensor_workers = kNoLimit;

  GpuMethod for_workers(std::uint64_t workers) const {
    return workers >= fewest_tensor_workers ? GpuMethod::kTensor : GpuMethod::kInteger;
  }
};

/// The job runs in passes, each of which fills and reduces some sets of buckets of some rows. A
/// pass takes its terms in chunks. A chunk has an entry for each digit of each term, and its sorted
/// entries are cut into equal slices, one for each worker.
struct GpuPlan {
  /// That of a whole chunk.
  GpuMethod method;
  ArithmeticChoice arithmetic;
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

/// For work on that many terms, of a kind that `tune` does not time.
ArithmeticChoice plan_arithmetic(const math::GroupInfo& group, std::uint64_t terms,
                                 const GpuTraits& gpu, const Overrides& overrides);

/// The form in which that many bases are resident on a GPU.
math::Form plan_gpu_form(const math::GroupInfo& group, std::uint64_t bases, bool has_table,
                         const Tuning& tuning, const Overrides& overrides);

/// Throws std::invalid_argument if the overrides ask for a method that the group lacks.
void require_gpu_method(const math::GroupInfo& group, const Overrides& overrides);

}  // namespace warpmsm::plan
