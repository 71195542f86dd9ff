// The tensor method's kernels. Before sm_80 they are stubs.
#include "cuda/field/tensor_limbs.cuh"
#include "cuda/msm/arithmetic_kernels.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

#define WARPMSM_TENSOR_KERNELS(G) \
  template ArithmeticKernels arithmetic_kernels<G, TensorLimbs>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_TENSOR_KERNELS)

}  // namespace warpmsm::cuda
