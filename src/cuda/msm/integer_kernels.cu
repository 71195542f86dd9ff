// The integer method's kernels.
#include "cuda/field/prime_field.cuh"
#include "cuda/msm/arithmetic_kernels.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

template <class G>
ArithmeticKernels integer_kernels(math::Form form) {
  return arithmetic_kernels<G, PtxLimbs>(form);
}

#define WARPMSM_INTEGER_KERNELS(G) template ArithmeticKernels integer_kernels<G>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_INTEGER_KERNELS)

}  // namespace warpmsm::cuda
