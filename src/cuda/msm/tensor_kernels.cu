// The tensor method's kernels. Before sm_80 they are stubs.
#include "cuda/field/tensor_limbs.cuh"
#include "cuda/msm/arithmetic_kernels.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

template <class G>
ArithmeticKernels tensor_kernels(math::Form form) {
  return arithmetic_kernels<G, TensorLimbs>(form);
}

#define WARPMSM_TENSOR_KERNELS(G) template ArithmeticKernels tensor_kernels<G>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_TENSOR_KERNELS)

}  // namespace warpmsm::cuda
