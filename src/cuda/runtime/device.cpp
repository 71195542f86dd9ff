#include "cuda/runtime/device.hpp"

#include <atomic>
#include <map>

#include "cuda/runtime/driver_compiler.hpp"
#include "util/text.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

cudaDeviceProp properties_of(int ordinal) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, ordinal), "describe the device");
  return properties;
}

Card card_of(int ordinal, const cudaDeviceProp& gpu) {
  const std::string model =
      util::concat(gpu.name, ", sm_", gpu.major, gpu.minor, ", ", gpu.multiProcessorCount, " SMs");
  return {ordinal, model, gpu.totalGlobalMem};
}

std::shared_ptr<Device> open_device(int ordinal) try {
  const cudaDeviceProp properties = properties_of(ordinal);
  const DeviceGuard guard(ordinal);
  require_kernel_image(10 * properties.major + properties.minor);
  return std::make_shared<Device>(card_of(ordinal, properties), properties.multiProcessorCount);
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
  const int count = require_driver();
  std::vector<Card> all;
  all.reserve(count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    all.push_back(card_of(ordinal, properties_of(ordinal)));
  }
  return all;
}

Card start(std::optional<int> ordinal) { return *Device::get(ordinal); }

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
