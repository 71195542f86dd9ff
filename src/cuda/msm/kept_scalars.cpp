// Scalars that stay on a GPU for many MSMs. They keep the caller's format, which costs an MSM about
// 2% at most. Decoding them here would give values that nothing could check, and that may go on to
// a sum on another device.
#include <memory>

#include "cuda/gpu_backend.hpp"
#include "cuda/msm/sample_lengths.hpp"
#include "cuda/runtime/uploader.hpp"
#include "cuda/self_test.hpp"

namespace warpmsm::cuda {
namespace {

void queue_packed_copy(codec::ScalarView scalars, std::uint8_t* to, const LockedDevice& locked) {
  const std::size_t bytes = scalars.format.bytes;
  const Stream stream = locked.compute_stream();
  if (!scalars.gpu) {
    Uploader uploader(locked, to);
    uploader.add(scalars);
    uploader.finish();
    locked.compute_after_copies();
  } else if (scalars.stride == bytes) {
    check(cudaMemcpyAsync(to, scalars.data, scalars.size * bytes, cudaMemcpyDefault, stream),
          "copy scalars");
  } else {
    check(cudaMemcpy2DAsync(to, bytes, scalars.data, scalars.stride, bytes, scalars.size,
                            cudaMemcpyDefault, stream),
          "copy scalars");
  }
}

}  // namespace

core::KeptScalars keep_scalars(const core::Group& group, FindKernels kernels, int gpu,
                               codec::ScalarView scalars, int threads) {
  const std::size_t bytes = scalars.format.bytes;
  const auto device = Device::get(gpu);
  const math::Form form = group.info().native_form;
  require_self_test({group, form, kernels(form), device}, SelfTest::kIntegerMsm, plan::kNoLimit);
  const LockedDevice locked(*device, stream_for(scalars.gpu.has_value()), threads);
  const std::shared_ptr<std::byte> memory =
      locked.retry_after_freeing_caches([&] { return allocate(scalars.size * bytes); });
  auto* const data = reinterpret_cast<std::uint8_t*>(memory.get());
  queue_packed_copy(scalars, data, locked);

  core::KeptScalars kept{{data, scalars.size, scalars.format, bytes, gpu}, memory, {}};
  kept.lengths = lengths_on_gpu(group, *device, kept.view, kept.sample(), locked.compute_stream());
  return kept;
}

}  // namespace warpmsm::cuda
