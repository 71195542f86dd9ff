// The kernels that decode and check points, and that store those of a table.
#include "cuda/bases/import.cuh"
#include "cuda/bases/store.cuh"
#include "cuda/kernels.hpp"
#include "groups_to_compile.hpp"
#include "math/curve/forms.hpp"

namespace warpmsm::cuda {

namespace {

template <class Form>
void store_table(const TableStage& stage, Stream stream) {
  store_points<Form>(stage.multiples, stage.count * stage.table.points_per_base(), stage.stored,
                     stage.lacks_image, stage.threads_to_fill, stream);
}

}  // namespace

template <class G>
DecodeKernels decode_kernels() {
  return {.decode = import_points<G>,
          .stack = [] { return largest_stack(decode_points<G>, invert_zs<G>); }};
}

template <class G>
TableKernels table_kernels(math::Form form) {
  return math::with_form<math::AdditionGroup<G>, CalledField<G>>(form, []<class Form>(Form) {
    return TableKernels{.store = store_table<Form>,
                        .stack = [] { return largest_stack(store_rows<Form>); }};
  });
}

#define WARPMSM_IMPORT_KERNELS(G)             \
  template DecodeKernels decode_kernels<G>(); \
  template TableKernels table_kernels<G>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_IMPORT_KERNELS)

}  // namespace warpmsm::cuda
