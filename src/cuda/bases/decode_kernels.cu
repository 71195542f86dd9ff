// The kernels that decode and check points.
#include "cuda/bases/import.cuh"
#include "cuda/kernels.hpp"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

template <class G>
DecodeKernels decode_kernels() {
  return {.decode = import_points<G>,
          .stack = [] { return largest_stack(decode_points<G>, invert_zs<G>); }};
}

#define WARPMSM_DECODE_KERNELS(G) template DecodeKernels decode_kernels<G>();
WARPMSM_FOR_EACH_GROUP(WARPMSM_DECODE_KERNELS)

}  // namespace warpmsm::cuda
