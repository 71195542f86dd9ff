// The kernels that decode and check points. It is compiled once for each scalar field.
#include "cuda/bases/import.cuh"
#include "cuda/kernels.hpp"
#include "groups_of_field.hpp"

namespace warpmsm::cuda {

template <class G>
DecodeKernels decode_kernels() {
  return {.decode = import_points<G>,
          .stack = [] { return largest_stack(decode_points<G>, invert_zs<G>); }};
}

#define WARPMSM_DECODE_KERNELS(G) template DecodeKernels decode_kernels<G>();
WARPMSM_FOR_EACH_GROUP(WARPMSM_DECODE_KERNELS)

}  // namespace warpmsm::cuda
