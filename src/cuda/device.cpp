#include "cuda/device.hpp"

#include <atomic>
#include <map>

#include "core/text.hpp"
#include "cuda/backend.hpp"
#include "cuda/sort.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

/// At least one.
int count_devices() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return count;
  cudaGetLastError();

  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw DeviceError("no GPU can be used: no NVIDIA driver is installed");
  if (status == cudaErrorInsufficientDriver) {
    throw DeviceError(core::concat("no GPU can be used: the NVIDIA driver is too old, with CUDA ",
                                   driver / 1000, " where this build needs ",
                                   CUDART_VERSION / 1000));
  }
  const cudaError_t cause = status == cudaSuccess ? cudaErrorNoDevice : status;
  throw DeviceError(core::concat("no GPU can be used: ", cudaGetErrorString(cause)));
}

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
  device->copies = make_stream();
  device->handover = make_event();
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

}  // namespace

std::shared_ptr<Device> Device::get(std::optional<int> ordinal) {
  const int count = count_devices();
  const int chosen = ordinal ? *ordinal : current_device();
  if (chosen >= count) {
    throw DeviceError(
        core::concat("there is no cuda:", chosen, ": the last GPU is cuda:", count - 1));
  }

  OpenDevices& devices = open_devices();
  any_device_opened = true;
  const std::lock_guard lock(devices.mutex);
  if (!devices.by_ordinal.contains(chosen)) devices.by_ordinal.emplace(chosen, open_device(chosen));
  return devices.by_ordinal.at(chosen);
}

std::vector<int> usable_devices() {
  std::vector<int> ordinals;
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) count = 0;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      ordinals.push_back(Device::get(ordinal)->ordinal);
    } catch (const DeviceError&) {  // NOLINT(bugprone-empty-catch): it is left out of the list.
    }
  }
  return ordinals;
}

void release_scratch() {
  if (!any_device_opened) return;
  OpenDevices& devices = open_devices();
  std::unique_lock lock(devices.mutex);
  const auto opened = devices.by_ordinal;
  lock.unlock();  // Waiting for one GPU's turn must not hold up calls on the others.
  for (const auto& [ordinal, device] : opened) {
    const std::lock_guard turn(device->mutex);
    device->scratch.release();
  }
}

}  // namespace warpmsm::cuda
