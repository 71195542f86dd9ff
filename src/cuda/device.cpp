#include "cuda/device.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "core/text.hpp"
#include "cuda/backend.hpp"
#include "cuda/kernel_image.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

std::shared_ptr<Device> open_device(int ordinal) try {
  const DeviceGuard guard(ordinal);
  require_kernel_image();
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, ordinal), "describe the device");

  auto device = std::make_shared<Device>();
  device->ordinal = ordinal;
  device->multiprocessors = properties.multiProcessorCount;
  device->memory_bytes = properties.totalGlobalMem;
  device->work = make_stream();
  device->side = make_stream();
  device->handover = make_event();
  device->scratch.last_use = make_event();
  return device;
} catch (const OutOfMemory& error) {
  // Others have filled the card. That makes it unusable, which "auto" and devices() allow for.
  throw DeviceError(core::concat("cuda:", ordinal, " is too full to use: ", error.what()));
}

struct OpenDevices {
  std::mutex mutex;
  std::map<int, std::shared_ptr<Device>> by_ordinal;
};

/// Made after the runtime has started, and so destroyed while the runtime still works.
OpenDevices& open_devices() {
  static OpenDevices devices;
  return devices;
}

std::atomic<bool> any_device_opened = false;

/// A forked child may find the mutex held, by a thread that it lacks.
std::unique_lock<std::mutex> lock(Device& device) {
  refuse_forked_child();
  return std::unique_lock(device.mutex);
}

}  // namespace

std::shared_ptr<Device> Device::get(std::optional<int> ordinal) {
  const int count = require_driver();
  const int chosen = ordinal ? *ordinal : current_device();
  if (chosen >= count) {
    throw DeviceError(
        core::concat("there is no cuda:", chosen, ": the last GPU is cuda:", count - 1));
  }

  OpenDevices& devices = open_devices();
  any_device_opened = true;
  const std::lock_guard opening(devices.mutex);
  if (!devices.by_ordinal.contains(chosen)) devices.by_ordinal.emplace(chosen, open_device(chosen));
  return devices.by_ordinal.at(chosen);
}

Turn::Turn(Device& device, Stream stream, int threads)
    : device_(device),
      lock_(lock(device)),
      guard_(device.ordinal),
      work_(stream != nullptr ? stream : device.work.get()),
      threads_(threads) {
  cudaGetLastError();  // An error that the caller left behind is not ours to report.
  int owner = device.ordinal;
  if (stream != nullptr) check(cudaStreamGetDevice(stream, &owner), "look up the stream");
  if (owner != device.ordinal) {
    core::refuse("the stream belongs to cuda:", owner,
                 ", but the bases are on cuda:", device.ordinal);
  }
  wait_for(device.scratch.last_use, work_);
}

Turn::~Turn() {
  if (std::uncaught_exceptions() > exceptions_) {
    // Nothing else will wait for queued work, which may still be reading the caller's memory.
    cudaStreamSynchronize(side());
    cudaStreamSynchronize(work_);
  }
  cudaEventRecord(device_.scratch.last_use.get(), work_);
}

void Turn::order(Stream waiter, Stream other) const {
  record(device_.handover, other);
  wait_for(device_.handover, waiter);
}

std::uint64_t Turn::room() const {
  constexpr std::uint64_t kMaxReserve = 1 << 30;  // The stacks of `mul` take most of it on an H100.
  device_.mailboxes.scalars.release();
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measure free memory");
  const std::uint64_t bytes = free + device_.scratch.capacity();
  return bytes - std::min(bytes / 8, kMaxReserve);
}

void Turn::keep_caches_within(std::uint64_t bytes) const {
  device_.mailboxes.scalars.release();
  if (device_.scratch.capacity() > bytes) device_.scratch.release();
}

void refuse_for_memory(std::uint64_t needed, std::uint64_t room, std::uint64_t memory_limit) {
  const std::string cause = needed > memory_limit
                                ? core::concat("memory_limit is ", memory_limit)
                                : core::concat("the GPU has room for only ", room);
  throw OutOfMemory(
      core::concat("the job needs at least ", needed, " bytes of GPU memory, but ", cause));
}

std::vector<int> usable_devices() try {
  std::vector<int> ordinals;
  const int count = require_driver();
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      ordinals.push_back(Device::get(ordinal)->ordinal);
    } catch (const DeviceError&) {  // NOLINT(bugprone-empty-catch): it is left out of the list.
    }
  }
  return ordinals;
} catch (const DeviceError&) {
  return {};
}

void release_scratch() {
  if (!any_device_opened || is_forked_child()) return;
  OpenDevices& devices = open_devices();
  std::unique_lock listing(devices.mutex);
  const auto opened = devices.by_ordinal;
  listing.unlock();  // Waiting for one GPU's turn must not hold up calls on the others.
  for (const auto& [ordinal, device] : opened) {
    const auto turn = lock(*device);
    device->release_caches();
    device->mailboxes.sums.release();
    device->staging.release();
  }
}

}  // namespace warpmsm::cuda
