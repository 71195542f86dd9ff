// The kernels of `mul`.
#include "cuda/kernels.hpp"
#include "cuda/mul/products.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

template <class G>
MulKernels mul_kernels() {
  using Adding = math::AdditionGroup<G>;
  using F = CalledField<G>;
  using ToAffine = math::ToAffine<Adding, F>;
  return {
      .run_chains =
          [](const ChainStage& stage, Stream stream) {
            Workers<G>::launch(run_chains<G, F>, stage.count, stream, stage);
          },
      .add_windows =
          [](const WindowStage& stage, Stream stream) {
            const plan::Recoder<typename G::Scalar> recoder(stage.table, nullptr);
            Workers<G>::launch(add_windows<Adding, F>, stage.count, stream, stage, recoder);
          },
      .add_addends =
          [](const AddendStage& stage, Stream stream) {
            Workers<G>::launch(add_addends<Adding, F>, stage.count, stream, stage);
          },
      .add_butterflies =
          [](const PointButterflyStage& stage, Stream stream) {
            Workers<G>::launch(add_butterflies<Adding, F>, 2 * std::uint64_t{stage.count}, stream,
                               stage);
          },
      .export_products = export_products<Adding, F>,
      .chain_stack =
          [] {
            return largest_stack(run_chains<G, F>, add_addends<Adding, F>,
                                 add_butterflies<Adding, F>, store_rows<ToAffine>);
          },
      .window_stack =
          [] {
            return largest_stack(add_windows<Adding, F>, add_addends<Adding, F>,
                                 store_rows<ToAffine>);
          },
  };
}

#define WARPMSM_MUL_KERNELS(G) template MulKernels mul_kernels<G>();
WARPMSM_FOR_EACH_GROUP(WARPMSM_MUL_KERNELS)

}  // namespace warpmsm::cuda
