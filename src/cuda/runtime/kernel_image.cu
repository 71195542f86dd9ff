#include "cuda/runtime/driver_compiler.hpp"
#include "cuda/runtime/runtime.hpp"

namespace warpmsm::cuda {
namespace {

/// Every kernel is built for the same architectures, so the cheapest to load answers for all.
__global__ void probe() {}

}  // namespace

void require_kernel_image(int capability) {
  refuse_faulty_driver_compiler(kernel_loading(capability));
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, probe),
        "load this build's kernels (see CMAKE_CUDA_ARCHITECTURES)");
}

}  // namespace warpmsm::cuda
