// The GPU back end, as the rest of the library sees it: no CUDA header is needed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/backend.hpp"
#include "warpmsm/errors.hpp"
#include "warpmsm/gpus.hpp"

namespace warpmsm::cuda {

/// The machine has no GPU, or none was meant to be used, so taking the CPU deserves no warning.
class NoGpu : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// The GPU reported no failure, and yet what it computed is wrong.
class WrongResult : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

struct Kernels;
using FindKernels = const Kernels& (*)(math::Form);

struct Card {
  int ordinal;
  /// Its name, architecture and number of SMs. Cards that agree in these share a tuning.
  std::string model;
  std::uint64_t memory_bytes;
};

/// Every GPU that the driver shows, without starting a context. A DeviceError says why there is
/// none.
std::vector<Card> cards();

/// Starts the GPU with that ordinal, or the current one. A DeviceError says why it cannot be used.
Card start(std::optional<int> ordinal);

/// Each is 1000 * major + 10 * minor, or zero where there is no such thing.
struct Versions {
  int runtime;
  /// The newest CUDA that the driver knows.
  int driver;
};
Versions versions();

/// `cpu` takes the host's part in the subgroup test.
std::unique_ptr<core::Backend> open(const core::Group& group, FindKernels kernels, const Card& card,
                                    const plan::Tuning& tuning,
                                    const std::shared_ptr<const core::Backend>& cpu);

/// Describes the card for the planner, with all its memory as the budget, and the default tuning.
plan::GpuTraits traits_of(FindKernels kernels, math::Form form, const Card& card);

/// Runs every self-test of the group that has not yet run on that card.
std::vector<SelfTestResult> run_self_tests(const core::Group& group, FindKernels kernels,
                                           const Card& card);

/// Copies at least one scalar, from the host or that same GPU, and waits until they are there.
core::KeptScalars keep_scalars(const core::Group& group, FindKernels kernels, int gpu,
                               codec::ScalarView scalars, int threads);

/// The ordinals of the GPUs that can run this build.
std::vector<int> usable_devices();

void release_scratch();

/// The GPU whose memory holds `address`, if any does.
std::optional<int> gpu_holding(const void* address);

/// Copies the caller's GPU memory, once the work on `stream`, or the default stream, is done.
void download(std::span<std::uint8_t> to, const void* from, int gpu, void* stream);

/// Holds the later work of the stream `waiter` until what is now queued on `producer`, a stream of
/// that GPU, is done.
void order_streams(int gpu, void* waiter, void* producer);

/// Runs `work` while that GPU is the current one.
void with_current(int gpu, const std::function<void()>& work);

}  // namespace warpmsm::cuda
