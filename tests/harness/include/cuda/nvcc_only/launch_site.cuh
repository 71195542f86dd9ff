// As on a GPU, a launch copies its arguments and returns before the kernel runs.
#pragma once

#include "cuda_language.hpp"

namespace warpmsm::cuda {

template <class... Parameters, class... Arguments>
void queue_kernel(void (*kernel)(Parameters...), unsigned blocks, unsigned threads,
                  std::size_t shared_bytes, cudaStream_t stream, const Arguments&... arguments) {
  harness::launch({reinterpret_cast<const void*>(kernel), blocks, threads, shared_bytes}, stream,
                  [=] { kernel(arguments...); });
}

}  // namespace warpmsm::cuda
