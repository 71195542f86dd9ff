#include "cuda/runtime/device.hpp"

#include <atomic>
#include <map>

#include "cuda/runtime/kernel_image.hpp"
#include "util/text.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

cudaDeviceProp properties_of(int ordinal) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, ordinal), "describe the device");
  return properties;
}

std::string model_of(const cudaDeviceProp& card) {
  return util::concat(card.name, ", sm_", card.major, card.minor, ", ", card.multiProcessorCount,
                      " SMs");
}

std::shared_ptr<Device> open_device(int ordinal) try {
  const cudaDeviceProp properties = properties_of(ordinal);
  const DeviceGuard guard(ordinal);
  require_kernel_image(10 * properties.major + properties.minor);

  auto device = std::make_shared<Device>();
  device->ordinal = ordinal;
  device->model = model_of(properties);
  device->multiprocessors = properties.multiProcessorCount;
  device->memory_bytes = properties.totalGlobalMem;
  device->compute_stream = make_stream();
  device->copy_stream = make_stream();
  device->handover = make_event();
  device->scratch.last_use = make_event();
  return device;
} catch (const OutOfMemory& error) {
  // Others have filled the card. That makes it unusable, which "auto" and devices() allow for.
  throw DeviceError(util::concat("cuda:", ordinal, " is too full to use: ", error.what()));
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
  const int count = require_driver();
  const int chosen = ordinal ? *ordinal : current_device();
  if (chosen >= count) {
    throw DeviceError(
        util::concat("there is no cuda:", chosen, ": the last GPU is cuda:", count - 1));
  }

  OpenDevices& devices = open_devices();
  any_device_opened = true;
  const std::lock_guard opening(devices.mutex);
  if (!devices.by_ordinal.contains(chosen)) devices.by_ordinal.emplace(chosen, open_device(chosen));
  return devices.by_ordinal.at(chosen);
}

std::vector<Card> cards() {
  std::vector<Card> all;
  const int count = require_driver();
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    const cudaDeviceProp properties = properties_of(ordinal);
    all.push_back({ordinal, model_of(properties), properties.totalGlobalMem});
  }
  return all;
}

Card start(std::optional<int> ordinal) {
  const auto device = Device::get(ordinal);
  return {device->ordinal, device->model, device->memory_bytes};
}

Versions versions() {
  Versions found{.runtime = CUDART_VERSION, .driver = 0};
  cudaDriverGetVersion(&found.driver);
  return found;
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
  listing.unlock();  // Waiting for one GPU's lock must not hold up calls on the others.
  for (const auto& [ordinal, device] : opened) {
    const std::lock_guard lock(device->mutex);
    device->release_caches();
    device->job_buffers.sums.release();
    device->staging.release();
  }
}

}  // namespace warpmsm::cuda
