// Compiled once for each group, which WARPMSM_GROUP names.
#include "cuda/accumulate.cuh"
#include "cuda/backend.hpp"
#include "cuda/digits.cuh"
#include "cuda/import.cuh"
#include "cuda/merge.cuh"
#include "cuda/reduce.cuh"
#include "math/groups.hpp"

namespace warpmsm::cuda {
namespace {

template <class G>
class KernelsOf final : public Kernels {
  using F = DeviceFp<typename G::Base>;

 public:
  std::uint32_t resident_blocks() const override {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, accumulate_slices<F>,
                                                        core::kBlockThreads, 0),
          "size a kernel");
    return blocks;
  }

  void run(const ImportStage& stage, const Stream& stream) const override {
    launch(import_points<G>, stage.count, stream, stage);
  }

  void run(const DigitsStage& stage, const Stream& stream) const override {
    const math::SignedDigits<typename G::Scalar> digits(stage.layout.width);
    launch(write_digits<typename G::Scalar>, stage.count, stream, stage, digits);
  }

  void run(const AccumulateStage& stage, const Stream& stream) const override {
    launch(accumulate_slices<F>, stage.sink.pieces.count, stream, stage);
  }

  void run(const MergeStage& stage, const Stream& stream) const override {
    launch(merge_pieces<F>, stage.sink.pieces.count, stream, stage);
  }

  void run(const ReduceStage& stage, const Stream& stream) const override {
    reduce_buckets<F>(stage, stream);
  }
};

}  // namespace

template <class G>
const Kernels& kernels_of() {
  static const KernelsOf<G> kernels;
  return kernels;
}

template const Kernels& kernels_of<math::WARPMSM_GROUP>();

}  // namespace warpmsm::cuda
