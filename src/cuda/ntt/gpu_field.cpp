#include "cuda/ntt/gpu_field.hpp"

#include "cuda/msm/sample_lengths.hpp"
#include "cuda/ntt/gpu_transformer.hpp"
#include "cuda/runtime/uploader.hpp"

namespace warpmsm::cuda {
namespace {

/// Allocating and freeing take longer than transforming this much. Larger blocks are not pooled,
/// since the pool rounds their sizes up.
constexpr std::size_t kMostPooledBytes = 128 << 20;

/// Every call that reads Scalars holds them until its work is done, so the block is then free.
std::shared_ptr<std::byte> take_from_pool(const std::shared_ptr<Device>& device,
                                          std::size_t bytes) {
  using Block = decltype(JobBufferPools::scalars)::Block;
  const auto give_back = [device](Block* block) {
    const std::unique_ptr<Block> owned(block);
    if (!is_forked_child()) device->job_buffers.scalars.give_back(std::move(*owned));
  };
  const std::shared_ptr<Block> block(new Block(device->job_buffers.scalars.take(bytes)), give_back);
  return {block, block->mapped().get()};
}

}  // namespace

NewScalars::NewScalars(const GpuGroup& gpu, std::uint64_t count, codec::ScalarFormat format,
                       const LockedDevice& locked)
    : gpu_(gpu), locked_(locked) {
  const std::size_t bytes = count * format.bytes;
  const auto memory = locked.retry_after_freeing_caches([&]() -> std::shared_ptr<std::byte> {
    if (bytes > kMostPooledBytes) return allocate(bytes);
    return take_from_pool(gpu.device, bytes);
  });
  data_ = reinterpret_cast<std::uint8_t*>(memory.get());
  kept_ = {{data_, count, format, static_cast<std::size_t>(format.bytes), gpu.device->ordinal},
           memory,
           {}};
}

core::KeptScalars NewScalars::finish() {
  kept_.lengths = lengths_on_gpu(gpu_.group, *gpu_.device, kept_.view, kept_.sample(),
                                 locked_.compute_stream());
  return std::move(kept_);
}

void queue_vector_job(const GpuGroup& gpu, const core::VectorJob& job, std::uint8_t* results,
                      std::span<std::uint8_t* const> staging, plan::FirstFault* first_zero,
                      const LockedDevice& locked) {
  const auto on_gpu = [&](codec::ScalarView operand, std::size_t place) {
    if (operand.size == 0) return operand;
    Uploader uploader(locked, staging[place]);
    operand = uploader.add(operand);
    uploader.finish();
    return operand;
  };
  const core::VectorWork work = job.work(on_gpu(job.a, 0), on_gpu(job.b, 1), results);
  locked.compute_after_copies();
  gpu.kernels.field.compute({work, first_zero}, locked.compute_stream());
}

core::KeptScalars GpuField::compute(const core::VectorJob& job,
                                    const core::Settings& settings) const {
  const LockedDevice locked(*gpu_.device, stream_for_scalars(job.a, job.b), settings.threads);
  NewScalars results(gpu_, job.count, gpu_.group.field().raw_format(), locked);
  const plan::VectorScratch scratch = locked.carve_scratch(plan::VectorScratchShape{
      {job.a.size * staged_bytes(job.a), job.b.size * staged_bytes(job.b)}});
  const bool inverts = job.operation == core::VectorOperation::kInvert;
  if (inverts) fill(scratch.first_zero, 0xff, sizeof plan::kNoFault, locked.compute_stream());
  locked.copy_after_compute();  // The last operation used the scratch.
  queue_vector_job(gpu_, job, results.data(), scratch.operands, scratch.first_zero, locked);
  if (inverts) {
    const plan::FirstFault zero = read_back(scratch.first_zero, locked.compute_stream());
    if (zero != plan::kNoFault) core::refuse_zero(zero);
  }
  return results.finish();
}

core::Room GpuField::reserve(std::uint64_t bytes) const {
  const LockedDevice locked(*gpu_.device);
  locked.keep_caches_within(0);  // They would count against the caller's limit.
  return {allocate(bytes), gpu_.device->ordinal};
}

codec::ScalarView GpuField::copy_in(codec::ScalarView elements, std::uint8_t* to,
                                    const core::Settings& settings) const {
  const LockedDevice locked(*gpu_.device, nullptr, settings.threads);
  locked.copy_after_compute();  // Earlier work may still be using the room.
  Uploader uploader(locked, to);
  elements = uploader.add(elements);
  uploader.finish();
  locked.compute_after_copies();
  synchronize(locked.compute_stream());
  return elements;
}

void GpuField::write(const core::VectorJob& job, std::uint8_t* results,
                     const core::Settings& /*settings*/) const {
  const LockedDevice locked(*gpu_.device, stream_for_scalars(job.a, job.b));
  gpu_.kernels.field.compute({job.work(job.a, job.b, results), nullptr}, locked.compute_stream());
}

std::vector<int> GpuField::lengths_of(codec::ScalarView scalars, const util::Sample& sample) const {
  const LockedDevice locked(*gpu_.device);
  return lengths_on_gpu(gpu_.group, *gpu_.device, scalars, sample, locked.compute_stream());
}

std::unique_ptr<core::Transformer> GpuField::prepare(const core::Roots& roots,
                                                     const core::Settings& /*settings*/) const {
  return std::make_unique<GpuTransformer>(gpu_, roots);
}

}  // namespace warpmsm::cuda
