#include "cuda/bases/gpu_bases.hpp"

#include <algorithm>
#include <vector>

#include "cuda/bases/importer.hpp"
#include "cuda/msm/pipeline.hpp"
#include "cuda/result_checks.hpp"
#include "cuda/runtime/chunk_progress.hpp"

namespace warpmsm::cuda {

void GpuBases::import(const core::Source& source, const core::Settings& settings) {
  if (source.points.size == 0) return;
  validation_ = source.assured();
  const auto [verdict, lacks_image] = store(source, settings);
  verdict.require_good(settings);
  if (lacks_image) refuse_edwards_failure(gpu_, validation_);
}

GpuBases::Stored GpuBases::store(const core::Source& source, const core::Settings& settings) {
  const std::size_t size = source.points.size;
  const plan::Recoding multiples = source.to_compute();
  const std::size_t each = multiples.points_per_base();
  const plan::Import job{size, staged_bytes(source.points), gpu_.form, table_,
                         each, gpu_.points_to_test(source)};
  const bool converts = job.converts(gpu_.group.info());

  const LockedDevice locked(*gpu_.device, stream_for(source.points.gpu.has_value()),
                            settings.threads);
  const Stream stream = locked.compute_stream();
  locked.reserve_stacks(gpu_.kernels.points.stack());
  const plan::ImportPlan plan = plan_within_memory(job, settings, locked);
  allocate_points(job, plan, locked);
  const plan::ImportScratch scratch = locked.carve_scratch(plan.scratch);

  Importer importer(gpu_, source, locked, scratch.decode, scratch.subsets, settings.overrides);
  ChunkProgress progress;
  fill(scratch.lacks_image, 0, sizeof *scratch.lacks_image, stream);
  locked.copy_after_compute();  // The last operation used the scratch.
  for (std::size_t first = 0; first < size; first += plan.scratch.chunk_points) {
    const auto count =
        static_cast<std::uint32_t>(std::min(plan.scratch.chunk_points, size - first));
    std::byte* const stored = pinned_ ? scratch.outgoing : point(first * each);
    progress.begin_chunk(settings.progress.part(count, size), stream);
    importer.upload(first, count);
    locked.compute_after_copies();
    std::byte* const decoded = converts ? scratch.decoded : stored;
    importer.decode(decoded);
    locked.copy_after_compute();
    importer.test(decoded);
    if (converts) {
      gpu_.build_table(table_method(job, count, settings),
                       {scratch.decoded, count, multiples, scratch.multiples, stored,
                        scratch.lacks_image, gpu_.tuning.threads_to_fill},
                       stream);
    }
    if (pinned_) {
      copy_to_host(point(first * each), stored, count * each * gpu_.stored_bytes(), stream);
    }
  }
  return {importer.take_verdict(), read_back(scratch.lacks_image, stream) != 0};
}

plan::GpuMethod GpuBases::table_method(const plan::Import& job, std::uint64_t bases,
                                       const core::Settings& settings) const {
  return plan::choose_method(gpu_.group.info(),
                             plan::other_additions(job.stored_points(), gpu_.form), gpu_.traits(),
                             settings.overrides)
      .for_workers(bases);
}

plan::ImportPlan GpuBases::plan_within_memory(const plan::Import& job,
                                              const core::Settings& settings,
                                              const LockedDevice& locked) const {
  if (job.converts(gpu_.group.info())) {
    // A short last chunk may take the other arithmetic.
    for (const std::uint64_t bases : {job.points, std::uint64_t{1}}) {
      locked.reserve_stacks(gpu_.table_stack(table_method(job, bases, settings)));
    }
  }
  if (table_.bucket_set) locked.reserve_stacks(gpu_.kernels.buckets.bucket_set_stack());
  const std::uint64_t available = locked.available_bytes();
  const plan::GpuTraits traits =
      gpu_.traits().with_budget(std::min(available, settings.memory_limit));
  const plan::ImportPlan plan =
      plan::plan_import(gpu_.group.info(), job, traits, settings.overrides);
  if (plan.peak_bytes > traits.budget) {
    refuse_for_memory(plan.peak_bytes, available, settings.memory_limit);
  }
  locked.keep_caches_within(traits.budget - plan.kept_bytes);
  return plan;
}

void GpuBases::allocate_points(const plan::Import& job, const plan::ImportPlan& plan,
                               const LockedDevice& locked) {
  const auto on_gpu = [&](std::size_t bytes) {
    return locked.retry_after_freeing_caches([&] { return allocate(bytes); });
  };
  const std::size_t bytes = job.stored_points() * gpu_.stored_bytes();
  if (plan.resident) {
    resident_ = on_gpu(bytes);
  } else {
    pinned_ = allocate_pinned(bytes);
  }
  gpu_bytes_ = plan.kept_bytes;
  if (!table_.bucket_set) return;

  const auto upload = [&](const auto& items) {
    Buffer buffer = on_gpu(std::span(items).size_bytes());
    copy_to_device(buffer.get(), items.data(), std::span(items).size_bytes(),
                   locked.compute_stream());
    return buffer;
  };
  const plan::BucketSetTables tables(gpu_.group.info(), table_);
  bucket_set_weights_ = upload(tables.weights);
  bucket_set_digits_ = upload(tables.digits);
}

MsmPoints GpuBases::points() const {
  return {
      .resident = resident_.get(),
      .pinned = pinned_.get(),
      .table = table_,
      .bucket_set_weights = reinterpret_cast<const std::uint32_t*>(bucket_set_weights_.get()),
      .bucket_set_digits = reinterpret_cast<const plan::Decomposition*>(bucket_set_digits_.get()),
      .gpu_bytes = gpu_bytes_,
      .validation = validation_};
}

core::Sums GpuBases::msm(std::span<const core::Row> rows, const core::Settings& settings) const {
  return run_batch(gpu_, points(), rows, settings);
}

core::Pending GpuBases::submit(const core::Row& row, const core::Settings& settings) const {
  const auto queued = std::make_shared<QueuedMsm>(
      queue_msm(gpu_, points(), {&row, 1}, settings, Waiting::kAvoided));
  return {[queued] { return queued->buffers->has_ended(); },
          [queued] { return queued->finish().front(); }};
}

/// The points never change, so this needs neither the GPU's lock nor an order with other work.
void GpuBases::export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const {
  std::vector<std::byte> stored(count * gpu_.stored_bytes());
  {
    const DeviceGuard guard(gpu_.device->ordinal);
    const OwnedStream stream = make_stream();
    read_back(stored.data(), point(first), stored.size(), stream.get());
  }
  gpu_.to_host_layout(stored, gpu_.stored_bytes());
  gpu_.group.export_points(gpu_.form, stored, raw);
  require_on_curve(gpu_, {raw, count * gpu_.group.info().raw_point_bytes()}, "a stored point",
                   validation_);
}

}  // namespace warpmsm::cuda
