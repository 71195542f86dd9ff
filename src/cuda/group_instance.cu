// Compiled once for each group, which WARPMSM_GROUP names.
#include "core/forms.hpp"
#include "cuda/accumulate.cuh"
#include "cuda/backend.hpp"
#include "cuda/digits.cuh"
#include "cuda/import.cuh"
#include "cuda/merge.cuh"
#include "cuda/reduce.cuh"
#include "cuda/table.cuh"
#include "math/groups.hpp"

namespace warpmsm::cuda {
namespace {

template <class Form>
class KernelsOf final : public Kernels {
  using G = typename Form::Group;
  using Sum = typename Form::Sum;

 public:
  std::uint32_t resident_blocks() const override {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, accumulate_slices<Form>,
                                                        core::kBlockThreads, 0),
          "size a kernel");
    return blocks;
  }

  void run(const ImportStage& stage, const Stream& stream) const override {
    launch(import_points<G>, stage.count, stream, stage);
  }

  void run(const TableStage& stage, const Stream& stream) const override {
    build_table<Form>(stage, stream);
  }

  void run(const ClearStage& stage, const Stream& stream) const override {
    if constexpr (Form::kZeroedSumIsIdentity) {
      fill(stage.buckets, 0, stage.count * sizeof(Sum), stream);
    } else {
      launch(clear_buckets<Sum>, stage.count, stream, stage);
    }
  }

  void run(const DigitsStage& stage, const Stream& stream) const override {
    const core::Recoder<typename G::Scalar> recoder(stage.recoding, stage.decompositions);
    launch(write_digits<typename G::Scalar>, stage.count, stream, stage, recoder);
  }

  void run(const AccumulateStage& stage, const Stream& stream) const override {
    launch(accumulate_slices<Form>, stage.sink.pieces.count, stream, stage);
  }

  void run(const MergeStage& stage, const Stream& stream) const override {
    launch(merge_pieces<Sum>, stage.sink.pieces.count, stream, stage);
  }

  void run(const ReduceStage& stage, const Stream& stream) const override {
    reduce_buckets<Sum>(stage, stream);
  }

  void run(const JoinStage& stage, const Stream& stream) const override {
    launch(join_sets<Sum>, stage.rows, stream, stage);
  }
};

}  // namespace

template <class G>
const Kernels& kernels_of(core::Form form) {
  return core::with_form<G, DeviceFp<typename G::Base>>(form,
                                                        []<class Form>(Form) -> const Kernels& {
                                                          static const KernelsOf<Form> kernels;
                                                          return kernels;
                                                        });
}

template const Kernels& kernels_of<math::WARPMSM_GROUP>(core::Form);

}  // namespace warpmsm::cuda
