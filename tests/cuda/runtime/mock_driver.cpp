// Stands in for NVIDIA's driver, in front of a simulated runtime, to show on which GPUs a process
// would start a context. As CUDA's documentation has it, one starts when its primary context is
// retained, at cudaSetDevice, and at any other call that finds no context on its thread.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>

namespace {

std::array<char, 8> contexts{};
std::atomic<unsigned> started = 0;
// Plain values, because the library still selects devices after a thread's objects have gone.
thread_local std::array<int, 16> context_stack;
thread_local std::size_t depth = 0;
thread_local int chosen_device = 0;

template <class Function>
Function* real(Function* /*mock*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

CUresult follow_the_stack() {
  const int device = depth == 0 ? chosen_device : context_stack.at(depth - 1);
  return static_cast<CUresult>(real(cudaSetDevice, "cudaSetDevice")(device));
}

void need_context() {
  if (depth == 0) started |= 1U << chosen_device;
}

}  // namespace

// NOLINTBEGIN(readability-*): these are NVIDIA's names.
extern "C" {

/// A bit for each GPU.
unsigned contexts_started() { return started; }

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  *device = ordinal;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  started |= 1U << device;
  *context = reinterpret_cast<CUcontext>(&contexts.at(device));
  return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) {
  context_stack.at(depth++) = static_cast<int>(reinterpret_cast<char*>(context) - contexts.data());
  return follow_the_stack();
}

CUresult cuCtxPopCurrent(CUcontext* /*context*/) {
  --depth;
  return follow_the_stack();
}

cudaError_t cudaSetDevice(int device) {
  started |= 1U << device;
  chosen_device = device;
  return real(cudaSetDevice, "cudaSetDevice")(device);
}

/// With this variable set, no card has code for any kernel.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  if (std::getenv("MOCK_DRIVER_LACKS_KERNELS") != nullptr) return cudaErrorNoKernelImageForDevice;
  using Function = cudaError_t(cudaFuncAttributes*, const void*);
  return real<Function>(nullptr, "cudaFuncGetAttributes")(attributes, kernel);
}

/// This variable gives the driver's CUDA, such as 13030 for 13.3.
cudaError_t cudaDriverGetVersion(int* version) {
  const char* given = std::getenv("MOCK_DRIVER_VERSION");  // NOLINT(concurrency-mt-unsafe)
  if (given == nullptr) return real(cudaDriverGetVersion, "cudaDriverGetVersion")(version);
  *version = std::stoi(given);
  return cudaSuccess;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NEEDS_CONTEXT(name, parameters, arguments) \
  cudaError_t name parameters {                    \
    need_context();                                \
    return real(name, #name) arguments;            \
  }

NEEDS_CONTEXT(cudaEventSynchronize, (cudaEvent_t event), (event))
NEEDS_CONTEXT(cudaEventElapsedTime, (float* time, cudaEvent_t start, cudaEvent_t end),
              (time, start, end))
NEEDS_CONTEXT(cudaEventDestroy, (cudaEvent_t event), (event))
NEEDS_CONTEXT(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))
NEEDS_CONTEXT(cudaStreamSynchronize, (cudaStream_t stream), (stream))
NEEDS_CONTEXT(cudaFree, (void* memory), (memory))
NEEDS_CONTEXT(cudaFreeHost, (void* memory), (memory))
NEEDS_CONTEXT(cudaMallocHost, (void** memory, size_t bytes), (memory, bytes))
NEEDS_CONTEXT(cudaMemGetInfo, (size_t* free, size_t* total), (free, total))
NEEDS_CONTEXT(cudaPointerGetAttributes, (cudaPointerAttributes * result, const void* address),
              (result, address))
// NOLINTEND(bugprone-macro-parentheses)
}
// NOLINTEND(readability-*)
