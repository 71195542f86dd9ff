// The integer method's kernels.
#include "cuda/field/prime_field.cuh"
#include "cuda/msm/arithmetic_kernels.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

#define WARPMSM_INTEGER_KERNELS(G) \
  template ArithmeticKernels arithmetic_kernels<G, PtxLimbs>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_INTEGER_KERNELS)

}  // namespace warpmsm::cuda
