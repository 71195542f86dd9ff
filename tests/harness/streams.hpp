// A stream's work runs as late as CUDA allows, which is once something waits for it. So a missing
// wait gives a wrong answer every time. The caller of these must hold the runtime's lock.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

namespace harness {

cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);

/// Runs all that has been queued on the stream.
cudaError_t finish(cudaStream_t stream);

/// The same for every stream of the device.
cudaError_t finish_device(int ordinal);

}  // namespace harness
