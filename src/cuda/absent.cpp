// Stands in for the GPU back end in a build without CUDA.
#include "cuda/backend.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

[[noreturn]] void refuse_gpu() {
  throw DeviceError("no GPU can be used: warpmsm was built without CUDA");
}

}  // namespace

std::unique_ptr<core::Backend> open(const core::Group& /*group*/, FindKernels /*kernels*/,
                                    std::optional<int> /*ordinal*/) {
  refuse_gpu();
}

core::GpuTraits traits_of(const core::Group& /*group*/, FindKernels /*kernels*/,
                          core::Form /*form*/) {
  refuse_gpu();
}

std::vector<int> usable_devices() { return {}; }
void release_scratch() {}
std::optional<int> gpu_holding(const void* /*address*/) { refuse_gpu(); }

void download(std::span<std::uint8_t> /*to*/, const void* /*from*/, int /*gpu*/, void* /*stream*/) {
  refuse_gpu();
}

}  // namespace warpmsm::cuda
