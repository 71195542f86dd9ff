#include "cuda/kernels.hpp"
#include "cuda/runtime/launch.cuh"

namespace warpmsm::cuda {
namespace {

/// Each thread copies a byte, since scalars may lie at any alignment.
__global__ void __launch_bounds__(plan::kBlockThreads)
    pick_bytes(const std::uint8_t* scalars, std::size_t stride, std::uint32_t bytes,
               util::Sample sample, std::uint8_t* picked) {
  const std::uint32_t k = thread_index() / bytes;
  if (k < sample.size())
    picked[thread_index()] = scalars[sample[k] * stride + thread_index() % bytes];
}

}  // namespace

void pick_scalars(codec::ScalarView scalars, const util::Sample& sample, std::uint8_t* pinned,
                  Stream stream) {
  const std::uint32_t bytes = scalars.format.bytes;
  launch(pick_bytes, sample.size() * bytes, stream, scalars.data, scalars.stride, bytes, sample,
         pinned);
}

}  // namespace warpmsm::cuda
