// The kernels that read scalars and make entries, and the images that those may name.
#include "cuda/kernels.hpp"
#include "cuda/msm/counting_sort.cuh"
#include "cuda/msm/digits.cuh"
#include "cuda/msm/images.cuh"
#include "groups_to_compile.hpp"

namespace warpmsm::cuda {

namespace {

template <class Scalar, auto kKernel>
void queue_digits(const DigitsStage& stage, Stream stream) {
  const plan::Recoder<Scalar> recoder(stage.recoding, stage.decompositions);
  launch(kKernel, stage.terms.count, stream, stage, recoder);
}

}  // namespace

template <class G>
DigitKernels digit_kernels() {
  using Scalar = typename G::Scalar;
  return {.write = queue_digits<Scalar, write_digits<Scalar, G::kHasGlv>>,
          .list_terms =
              [](const DigitsStage& stage, Stream stream) {
                launch(list_terms<Scalar>, stage.terms.count, stream, stage);
              },
          .tally = queue_digits<Scalar, tally_digits<Scalar, G::kHasGlv>>,
          .write_images = queue_images<G>};
}

#define WARPMSM_DIGIT_KERNELS(G) template DigitKernels digit_kernels<G>();
WARPMSM_FOR_EACH_GROUP(WARPMSM_DIGIT_KERNELS)

}  // namespace warpmsm::cuda
