#include "cuda/msm/pipeline.hpp"

#include <algorithm>
#include <vector>

#include "cuda/msm/sample_lengths.hpp"
#include "cuda/result_checks.hpp"
#include "cuda/runtime/chunk_progress.hpp"

namespace warpmsm::cuda {
namespace {

/// The share of a card's memory that the scalars may take when they all go at once.
constexpr std::uint64_t kShareForScalars = 16;

plan::Job describe_job(const GpuGroup& gpu, const MsmPoints& points, const GpuRows& rows,
                       const plan::ScalarLengths& lengths) {
  const codec::ScalarFormat format = rows.all().front().scalars.format;
  plan::InputBytes input{.scalar = rows.staged_term_bytes()};
  if (points.encoded != nullptr) {
    input.encoded_point = staged_bytes(points.encoded->points);
    input.points = gpu.stored_bytes();
  } else if (points.pinned != nullptr) {
    input.points = input.next_points = points.table.points_per_base() * gpu.stored_bytes();
  }
  return {.terms = core::terms_in(rows.all()),
          .rows = rows.all().size(),
          .form = gpu.form,
          .table = points.table,
          .scalar_bits = format.narrow_bits(),
          .streams_points = input.encoded_point + input.next_points > 0,
          .streams_scalars = input.scalar > 0,
          .input = input,
          .stored_points = points.gpu_bytes / gpu.stored_bytes(),
          .tested_points = points.encoded != nullptr ? gpu.points_to_test(*points.encoded) : 0,
          .lengths = lengths.unless_uniform()};
}

/// `resident_bytes` count against the caller's limit too.
plan::GpuPlan plan_within_memory(const GpuGroup& gpu, const plan::Job& job,
                                 std::uint64_t resident_bytes, const core::Settings& settings,
                                 const LockedDevice& locked) {
  const std::uint64_t allowed = settings.memory_limit - resident_bytes;
  if (settings.memory_limit != plan::kNoLimit) locked.keep_caches_within(allowed);
  const plan::GpuTraits traits = gpu.traits();
  plan::GpuPlan plan{};
  const auto fits_in = [&](std::uint64_t bytes) {
    const std::uint64_t budget = std::min(bytes, allowed);
    plan = plan::plan_gpu(gpu.group.info(), job, traits.with_budget(budget), settings.overrides);
    return plan.scratch_bytes <= budget;
  };
  // Half of the card is left to the prover, unless the job cannot do without it.
  const bool fits = fits_in(traits.budget / 2);
  if (fits && plan.scratch_bytes <= gpu.device->scratch.capacity()) return plan;
  const std::uint64_t available = locked.available_bytes();
  if ((fits && plan.scratch_bytes <= available) || fits_in(available)) return plan;
  refuse_for_memory(resident_bytes + plan.scratch_bytes, resident_bytes + available,
                    settings.memory_limit);
}

/// Most jobs are one pass. There are more only if the buckets of all the rows and sets would not
/// fit.
std::vector<Pass> cut_into_passes(std::span<const core::Row> rows, const plan::GpuPlan& plan) {
  std::vector<Pass> passes;
  std::uint64_t first_term = 0;
  for (std::size_t row = 0; row < rows.size(); row += plan.rows_per_pass) {
    const auto some =
        rows.subspan(row, std::min<std::size_t>(plan.rows_per_pass, rows.size() - row));
    for (int set = 0; set < plan.recoding.sets; set += plan.sets_per_pass) {
      passes.push_back(
          {some, set, std::min(plan.sets_per_pass, plan.recoding.sets - set), first_term});
    }
    first_term += core::terms_in(some);
  }
  return passes;
}

}  // namespace

QueuedMsm queue_msm(const GpuGroup& gpu, const MsmPoints& points, std::span<const core::Row> given,
                    const core::Settings& settings, Waiting waiting) {
  const plan::ScalarLengths lengths =
      sample_lengths(gpu, given, settings, waiting == Waiting::kAllowed);
  QueuedMsm queued{gpu, points.validation, StageTimer(settings.stage_times),
                   GpuRows(given, points.resident != nullptr, settings.stream)};
  GpuRows& rows = queued.rows;
  const bool reads_gpu_memory =
      rows.are_in_callers_gpu_memory() || (points.encoded != nullptr && points.encoded->points.gpu);
  const LockedDevice locked(*gpu.device, stream_for(reads_gpu_memory, settings.stream),
                            settings.threads);
  queued.buffers = std::make_unique<JobBuffers>(gpu.device->job_buffers);
  if (waiting == Waiting::kAvoided && settings.memory_limit == plan::kNoLimit) {
    rows.upload_at_once(gpu.device->memory_bytes / kShareForScalars, *queued.buffers, locked);
  }

  if (points.encoded != nullptr) locked.reserve_stacks(gpu.kernels.points.stack());
  const plan::Job job = describe_job(gpu, points, rows, lengths);
  plan::GpuPlan plan = plan_within_memory(gpu, job, points.gpu_bytes, settings, locked);
  if (settings.stage_times != nullptr) {
    plan.sorts_ahead = false;  // The timer would count its waiting.
  }
  queued.sums_per_row = plan.joins_sets ? 1 : plan.recoding.sets;
  queued.window = plan.recoding.window;

  Workspace work(gpu, points, job, plan, locked.carve_scratch(plan.scratch, plan.scratch_bytes),
                 locked, queued.timer, settings.overrides);
  std::byte* sums = queued.buffers->reserve_sums(job.rows * queued.sums_per_row * gpu.sum_bytes() +
                                                 sizeof plan::kNoFault);
  ChunkProgress progress;
  if (rows.gpu_checks_indices()) work.begin_checking_indices();
  work.let_uploads_begin();
  for (const Pass& pass : cut_into_passes(rows.all(), plan)) {
    work.clear_buckets(pass);
    for (Chunker chunk(pass.rows, plan); chunk.advance();) {
      progress.begin_chunk(settings.progress.part(std::size_t{chunk.terms()} * pass.sets,
                                                  job.terms * plan.recoding.sets),
                           locked.compute_stream());
      work.upload(pass, chunk);
      work.sort_digits(pass);
      work.decode_points();
      work.derive_images();
      work.let_uploads_begin();
      work.test_points();
      work.accumulate();
      work.merge();
    }
    work.reduce(pass);
    if (plan.joins_sets) work.join_sets(pass);
    sums = work.download(pass, sums);
  }
  if (rows.gpu_checks_indices()) work.download_first_bad_index(sums);
  if (points.encoded != nullptr) queued.verdict.emplace(work.take_verdict());
  queued.buffers->mark_end(locked.compute_stream());
  return queued;
}

core::Sums QueuedMsm::finish() {
  const std::span<std::byte> results = buffers->wait_for_sums();
  const std::span<std::byte> downloaded = results.first(results.size() - sizeof plan::kNoFault);
  if (rows.gpu_checks_indices()) {
    const auto* end = reinterpret_cast<const std::uint8_t*>(results.data() + downloaded.size());
    rows.refuse_bad_index(math::load<plan::FirstFault>(end));
  }
  return timer.finish("finish", [&] {
    core::Sums sums = gpu.finish(downloaded, sums_per_row, window);
    if (sums.empty()) refuse_edwards_failure(gpu, validation);
    for (const math::RawPoint& sum : sums) require_on_curve(gpu, sum, "a sum", validation);
    return sums;
  });
}

}  // namespace warpmsm::cuda
