#include "cuda/msm/pipeline.hpp"

#include <algorithm>
#include <vector>

#include "cuda/msm/sample_lengths.hpp"
#include "cuda/result_checks.hpp"
#include "cuda/runtime/chunk_progress.hpp"
#include "plan/gpu/row_classes.hpp"
#include "util/parallel.hpp"

namespace warpmsm::cuda {
namespace {

/// The share of a card's memory that the scalars may take when they all go at once.
constexpr std::uint64_t kShareForScalars = 16;

/// Finishing this many rows takes a core several times as long as waking it does.
constexpr std::size_t kRowsPerTask = 256;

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

std::vector<plan::RowClass> cut_into_classes(const GpuGroup& gpu, const MsmPoints& points,
                                             const GpuRows& rows,
                                             std::span<const std::uint64_t> row_lengths,
                                             const core::Settings& settings) {
  const plan::ScalarLengths lengths = sample_lengths(gpu, rows.all(), settings, false);
  const DeviceGuard guard(gpu.device->ordinal);
  cudaGetLastError();  // An error that the caller left behind is not ours to report.
  plan::GpuTraits traits = gpu.traits();
  traits.budget = std::min(traits.budget / 2, settings.memory_limit - points.gpu_bytes);
  return plan::plan_row_classes(gpu.group.info(), describe_job(gpu, points, rows, lengths),
                                row_lengths, traits, settings.overrides);
}

/// The number of the first term whose index is out of range follows the sums.
plan::FirstFault first_bad_term(std::span<const std::byte> results) {
  return math::load<plan::FirstFault>(
      reinterpret_cast<const std::uint8_t*>(results.last(sizeof plan::kNoFault).data()));
}

/// The error must name the first bad index of the whole batch, whichever class has it.
void refuse_first_bad_index(std::span<QueuedMsm> jobs, std::span<const plan::RowClass> classes) {
  QueuedMsm* first = nullptr;
  std::size_t first_place = 0;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::optional<std::size_t> row = jobs[i].row_with_bad_index();
    if (!row || (first != nullptr && first_place < classes[i][*row])) continue;
    first = &jobs[i];
    first_place = classes[i][*row];
  }
  if (first != nullptr)
    first->rows.refuse_bad_index(first_bad_term(first->buffers->wait_for_sums()));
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
  queued.threads = settings.threads;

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
  if (rows.gpu_checks_indices()) rows.refuse_bad_index(first_bad_term(results));
  const std::size_t row_bytes = sums_per_row * gpu.sum_bytes();
  return timer.finish("finish", [&] {
    core::Sums sums(rows.all().size());
    util::parallel_ranges(
        sums.size(), kRowsPerTask, threads, [&](std::size_t begin, std::size_t end) {
          core::Sums some = gpu.finish(
              results.subspan(begin * row_bytes, (end - begin) * row_bytes), sums_per_row, window);
          if (some.empty()) refuse_edwards_failure(gpu, validation);
          for (std::size_t i = 0; i < some.size(); ++i) {
            require_on_curve(gpu, some[i], "a sum", validation);
            sums[begin + i] = std::move(some[i]);
          }
        });
    return sums;
  });
}

std::optional<std::size_t> QueuedMsm::row_with_bad_index() const {
  if (!rows.gpu_checks_indices()) return std::nullopt;
  plan::FirstFault term = first_bad_term(buffers->wait_for_sums());
  for (std::size_t row = 0; row < rows.all().size(); ++row) {
    if (term < rows.all()[row].scalars.size) return row;
    term -= rows.all()[row].scalars.size;
  }
  return std::nullopt;
}

core::Sums run_batch(const GpuGroup& gpu, const MsmPoints& points, std::span<const core::Row> rows,
                     const core::Settings& settings) {
  std::vector<std::uint64_t> row_lengths(rows.size());
  std::ranges::transform(rows, row_lengths.begin(),
                         [](const core::Row& row) { return row.scalars.size; });
  if (!plan::differ_in_length(row_lengths)) return queue_msm(gpu, points, rows, settings).finish();

  const GpuRows readable(rows, points.resident != nullptr, settings.stream);
  const auto classes = cut_into_classes(gpu, points, readable, row_lengths, settings);
  // All are queued before any is finished, so the GPU works on one while the host sees to another.
  std::vector<QueuedMsm> jobs;
  jobs.reserve(classes.size());
  for (const plan::RowClass& places : classes) {
    std::vector<core::Row> alike;
    alike.reserve(places.size());
    for (const std::size_t place : places) alike.push_back(readable.all()[place]);
    core::Settings share = settings;
    share.progress = settings.progress.part(core::terms_in(alike), core::terms_in(rows));
    jobs.push_back(queue_msm(gpu, points, alike, share));
  }
  refuse_first_bad_index(jobs, classes);
  core::Sums sums(rows.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    core::Sums some = jobs[i].finish();
    for (std::size_t row = 0; row < some.size(); ++row)
      sums[classes[i][row]] = std::move(some[row]);
  }
  return sums;
}

}  // namespace warpmsm::cuda
