// The shared memory whose size a launch gives.
#pragma once

namespace warpmsm::cuda {

/// This block's share, in cells of 16 bytes.
__device__ __forceinline__ uint4* dynamic_shared() {
  extern __shared__ uint4 cells[];
  return cells;
}

}  // namespace warpmsm::cuda
