#include "cuda/ntt/point_levels.hpp"

#include "cuda/bases/importer.hpp"
#include "cuda/result_checks.hpp"
#include "cuda/runtime/chunk_progress.hpp"

namespace warpmsm::cuda {

void run_point_levels(const GpuGroup& gpu, const core::PointLevels& work,
                      const core::Settings& settings) {
  const math::GroupInfo& group = gpu.group.info();
  const LockedDevice locked(*gpu.device, nullptr, settings.threads);
  const Stream stream = locked.compute_stream();
  locked.reserve_stacks(std::max(
      {gpu.kernels.points.stack(), gpu.kernels.table.stack(), gpu.kernels.mul.chain_stack()}));
  const plan::PointLevelScratchShape shape{work.count, work.twiddles.size * work.twiddles.stride,
                                           gpu.stored_bytes(), gpu.sum_bytes()};
  locked.require_room(plan::bytes_of(shape));
  const plan::PointLevelScratch scratch = locked.carve_scratch(shape);
  const auto count = static_cast<std::uint32_t>(work.count);  // No GPU holds 2^32 of them.
  const std::uint32_t half = count / 2;

  locked.copy_after_compute();  // The last operation used the scratch.
  Uploader uploader(locked, scratch.twiddles);
  const codec::ScalarView twiddles = uploader.add(work.twiddles);
  uploader.finish();
  const core::Source source{{work.points, count, codec::point_format(group, "raw")},
                            codec::Validation::kNone};
  Importer importer(gpu, source, locked, scratch.decode, std::nullopt, {});
  importer.upload(0, count);
  locked.compute_after_copies();
  importer.decode(scratch.points);

  ChunkProgress progress;
  const std::uint32_t threads_to_fill = gpu.tuning.threads_to_fill;
  for (int level = 0; level < work.levels; ++level) {
    progress.begin_chunk(settings.progress.part(1, work.levels), stream);
    if (level > 0) {
      gpu.kernels.table.store(
          {nullptr, count, {}, scratch.sums, scratch.points, nullptr, threads_to_fill}, stream);
    }
    const ScalarsOnGpu scalars{twiddles.data, twiddles.stride, twiddles.format, (1U << level) - 1};
    gpu.kernels.mul.run_chains(
        {scratch.points + half * gpu.stored_bytes(), false, half, scalars, {}, scratch.products},
        stream);
    gpu.kernels.mul.add_butterflies({scratch.points, scratch.products, half, scratch.sums}, stream);
  }
  gpu.kernels.mul.export_products({scratch.sums, count, scratch.points, threads_to_fill}, stream);
  require_on_curve_on_gpu(gpu, {scratch.sums, count, scratch.points, scratch.decode.first_fault},
                          codec::Validation::kOnCurve, stream);
  read_back_anywhere({work.points, count * group.raw_point_bytes()}, scratch.sums, stream);
}

}  // namespace warpmsm::cuda
