// The kernels on vectors of scalars.
#include "cuda/kernels.hpp"
#include "cuda/ntt/ntt_pass.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {
namespace {

/// A thread's results share an inversion, or the products for their high bits.
WARPMSM_INLINE std::uint32_t results_for_a_thread(core::VectorOperation operation) {
  if (operation == core::VectorOperation::kInvert) return 32;
  return operation == core::VectorOperation::kProductsByBits ? 8 : 1;
}

template <class Params>
__global__ void __launch_bounds__(plan::kBlockThreads) compute_vector(VectorStage stage) {
  const std::uint32_t run = results_for_a_thread(stage.work.operation);
  const std::uint64_t begin = (std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x) * run;
  if (begin >= stage.work.count) return;
  const std::uint64_t end = std::min(begin + run, stage.work.count);
  const std::uint64_t zero = core::VectorArithmetic<CalledFp<Params>>::run(stage.work, begin, end);
  if (zero < end) atomicMin(stage.first_zero, plan::FirstFault{zero});
}

template <class Params>
FieldKernels kernels_of_field() {
  return {.compute =
              [](const VectorStage& stage, Stream stream) {
                const std::uint32_t run = results_for_a_thread(stage.work.operation);
                launch(compute_vector<Params>, util::divide_up(stage.work.count, run), stream,
                       stage);
              },
          .run_pass =
              [](const NttStage& stage, Stream stream) {
                launch_blocks(run_ntt_pass<Params>, util::divide_up(stage.count, kTileValues),
                              kTileThreads, kTileValues * sizeof Params::kModulus, stream, stage);
              },
          .stack = [] { return largest_stack(compute_vector<Params>, run_ntt_pass<Params>); }};
}

}  // namespace

template <class G>
FieldKernels field_kernels() {
  return kernels_of_field<typename G::Scalar>();
}

#define WARPMSM_FIELD_KERNELS(G) template FieldKernels field_kernels<G>();
WARPMSM_FOR_EACH_GROUP(WARPMSM_FIELD_KERNELS)

}  // namespace warpmsm::cuda
