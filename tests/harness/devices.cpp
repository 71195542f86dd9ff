#include "devices.hpp"

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace harness {
namespace {

thread_local int chosen_ordinal = 0;
thread_local cudaError_t last_error = cudaSuccess;

/// Tests hide every GPU with one of these two values.
bool are_devices_hidden() {
  const char* visible = variable("CUDA_VISIBLE_DEVICES");
  return visible != nullptr && (*visible == '\0' || std::string_view(visible) == "-1");
}

bool exists(int ordinal) { return ordinal >= 0 && std::cmp_less(ordinal, devices().size()); }

}  // namespace

const char* variable(const std::string& name) {
  return std::getenv(name.c_str());  // NOLINT(concurrency-mt-unsafe): nothing sets any by then.
}

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = variable(std::string("HARNESS_") + name);
  if (text == nullptr) return otherwise;
  std::size_t digits = 0;
  const std::uint64_t number = std::stoull(text, &digits);
  const std::size_t unit = std::string_view("KMG").find(text[digits]);
  return unit == std::string_view::npos ? number : number << 10 * (unit + 1);
}

std::vector<Device>& devices() {
  static auto& all = *new std::vector<Device>(are_devices_hidden() ? 0 : setting("DEVICES", 1),
                                              {setting("MEMORY", std::uint64_t{80} << 30)});
  return all;
}

int current_ordinal() { return chosen_ordinal; }

std::unique_lock<std::mutex> lock_runtime() {
  static auto& mutex = *new std::mutex;
  return std::unique_lock(mutex);
}

cudaError_t report(cudaError_t status) {
  if (status != cudaSuccess) last_error = status;
  return status;
}

}  // namespace harness

using namespace harness;

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) {
    case cudaSuccess:
      return "no error";
    case cudaErrorMemoryAllocation:
      return "out of memory";
    case cudaErrorInvalidConfiguration:
      return "the grid or its shared memory is out of range";
    case cudaErrorNoDevice:
      return "there is no device";
    case cudaErrorNoKernelImageForDevice:
      return "there is no kernel image for the device";
    case cudaErrorLaunchFailure:
      return "launch failure";
    default:
      return "invalid argument";
  }
}

cudaError_t cudaDriverGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = static_cast<int>(devices().size());
  return report(*count == 0 ? cudaErrorNoDevice : cudaSuccess);
}

cudaError_t cudaGetDevice(int* device) {
  *device = chosen_ordinal;
  return report(devices().empty() ? cudaErrorNoDevice : cudaSuccess);
}

cudaError_t cudaSetDevice(int device) {
  if (!exists(device)) return report(cudaErrorInvalidDevice);
  chosen_ordinal = device;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (!exists(device)) return report(cudaErrorInvalidDevice);
  const auto capability = static_cast<int>(setting("ARCH", 90));
  // The planner makes work for every SM, so a few keep the tests quick.
  *properties = {"harness", devices()[device].memory_bytes, capability / 10, capability % 10, 3};
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(std::size_t* value, cudaLimit /*limit*/) {
  const auto lock = lock_runtime();
  *value = current_device().stack_bytes;
  return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(cudaLimit /*limit*/, std::size_t value) {
  const auto lock = lock_runtime();
  current_device().stack_bytes = value;
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  *attributes = {.localSizeBytes = 0, .ptxVersion = static_cast<int>(setting("ARCH", 90))};
  return cudaSuccess;
}
