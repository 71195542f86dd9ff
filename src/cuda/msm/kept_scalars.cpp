// Scalars that stay on a GPU for many MSMs.
#include <algorithm>
#include <memory>

#include "cuda/gpu_backend.hpp"
#include "cuda/kernels.hpp"
#include "cuda/msm/sample.hpp"
#include "cuda/runtime/uploader.hpp"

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
  const LockedDevice locked(*device, stream_for(scalars.gpu.has_value()), threads);
  const std::shared_ptr<std::byte> memory =
      locked.retry_after_freeing_caches([&] { return allocate(scalars.size * bytes); });
  auto* const data = reinterpret_cast<std::uint8_t*>(memory.get());
  queue_packed_copy(scalars, data, locked);

  codec::ScalarView kept{data, scalars.size, scalars.format, bytes, gpu};
  if (!scalars.format.is_plain()) {
    constexpr std::size_t kScalarsAtOnce = 1 << 30;
    for (std::size_t first = 0; first < scalars.size; first += kScalarsAtOnce) {
      const auto count = static_cast<std::uint32_t>(std::min(kScalarsAtOnce, scalars.size - first));
      kernels(group.info().native_form)
          .digits.decode_scalars({data + first * bytes, count, scalars.format},
                                 locked.compute_stream());
    }
    kept.format = codec::scalar_format(group.info(), "raw");
  }
  core::KeptScalars result{kept, memory, {}};
  result.lengths = lengths_on_gpu(group, *device, kept, result.sample(), locked.compute_stream());
  return result;
}

}  // namespace warpmsm::cuda
