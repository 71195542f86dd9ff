// The one place where a kernel is launched.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace warpmsm::cuda {

/// A failure is left for cudaGetLastError.
template <class... Parameters, class... Arguments>
void queue_kernel(void (*kernel)(Parameters...), unsigned blocks, unsigned threads,
                  std::size_t shared_bytes, cudaStream_t stream, const Arguments&... arguments) {
  kernel<<<blocks, threads, shared_bytes, stream>>>(arguments...);
}

}  // namespace warpmsm::cuda
