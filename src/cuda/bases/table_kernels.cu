// The kernel that stores a table's points.
#include "core/with_form.hpp"
#include "cuda/bases/store.cuh"
#include "cuda/kernels.hpp"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

namespace {

template <class Form>
void store_table(const TableStage& stage, Stream stream) {
  store_points<Form>(stage.multiples, stage.count * stage.table.points_per_base(), stage.stored,
                     stage.lacks_image, stage.threads_to_fill, stream);
}

}  // namespace

template <class G>
TableKernels table_kernels(math::Form form) {
  return core::with_form<math::AdditionGroup<G>, CalledField<G>>(form, []<class Form>(Form) {
    return TableKernels{.store = store_table<Form>,
                        .stack = [] { return largest_stack(store_rows<Form>); }};
  });
}

#define WARPMSM_TABLE_KERNELS(G) template TableKernels table_kernels<G>(math::Form);
WARPMSM_FOR_EACH_GROUP(WARPMSM_TABLE_KERNELS)

}  // namespace warpmsm::cuda
