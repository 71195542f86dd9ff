// Stands in for the GPU back end in a build without CUDA.
#include <unistd.h>

#include "build_config.hpp"
#include "cuda/gpu_backend.hpp"
#include "util/text.hpp"

namespace warpmsm::cuda {
namespace {

/// Under WSL the driver is that of Windows, which lends Linux a library and no such device.
bool has_driver() {
  return access("/dev/nvidiactl", F_OK) == 0 || access("/usr/lib/wsl/lib/libcuda.so.1", F_OK) == 0;
}

[[noreturn]] void refuse_gpu() {
  const auto message = util::concat("no GPU can be used: warpmsm was built without CUDA, because ",
                                    kWhyWithoutCuda, ". ", kHowToGetCuda);
  // pip hides a build's warnings, so the owner of a GPU may not know what became of theirs.
  if (kWantedCuda && has_driver()) throw DeviceError(message);
  throw NoGpu(message);
}

}  // namespace

std::vector<Card> cards() { refuse_gpu(); }
Card start(std::optional<int> /*ordinal*/) { refuse_gpu(); }
Versions versions() { return {}; }

std::unique_ptr<core::Backend> open(const core::Group& /*group*/, FindKernels /*kernels*/,
                                    const Card& /*card*/, const plan::Tuning& /*tuning*/,
                                    const std::shared_ptr<const core::Backend>& /*cpu*/) {
  refuse_gpu();
}

plan::GpuTraits traits_of(FindKernels /*kernels*/, math::Form /*form*/, const Card& /*card*/) {
  refuse_gpu();
}

std::vector<SelfTestResult> run_self_tests(const core::Group& /*group*/, FindKernels /*kernels*/,
                                           const Card& /*card*/) {
  refuse_gpu();
}

core::KeptScalars keep_scalars(const core::Group& /*group*/, FindKernels /*kernels*/, int /*gpu*/,
                               codec::ScalarView /*scalars*/, int /*threads*/) {
  refuse_gpu();
}

std::vector<int> usable_devices() { return {}; }
void release_scratch() {}
std::optional<int> gpu_holding(const void* /*address*/) { refuse_gpu(); }

void download(std::span<std::uint8_t> /*to*/, const void* /*from*/, int /*gpu*/, void* /*stream*/) {
  refuse_gpu();
}

void order_streams(int /*gpu*/, void* /*waiter*/, void* /*producer*/) { refuse_gpu(); }
void with_current(int /*gpu*/, const std::function<void()>& /*work*/) { refuse_gpu(); }

}  // namespace warpmsm::cuda
