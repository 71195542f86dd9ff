// With GLV, the second half of each scalar multiplies the image of its base under the map of
// math/scalar/glv.hpp. The images are derived afresh for each chunk. That costs one product a term,
// under 1% of its additions, and spares resident bases a second copy.
#pragma once

#include "cuda/field/workers.cuh"
#include "cuda/msm/chunk_terms.cuh"
#include "math/curve/affine.hpp"

namespace warpmsm::cuda {

/// The cube root lies in Fp, so over Fp2 each lane maps its own share.
template <class G>
__global__ void __launch_bounds__(plan::kBlockThreads) write_images(ImageStage stage) {
  using W = Workers<G>;
  using Fp = InlineFp<typename G::Base>;
  // If there is a list, only its long terms have a second half that is not zero.
  const plan::TermsByKind& list = stage.terms.list;
  if (W::index() >= (list.terms != nullptr ? list.counts->long_terms : stage.terms.count)) return;
  const std::uint32_t i = list.terms != nullptr ? list.terms[W::index()] : W::index();
  const ChunkTerm term(stage.terms, i);
  const auto base = W::template array<const math::Affine<Fp>>(stage.points)[term.first_point];
  W::template array<math::Affine<Fp>>(stage.images)[i] = {
      base.x * Fp::template constant<G::kCubeRoot>(), base.y};
}

template <class G>
void queue_images([[maybe_unused]] const ImageStage& stage, [[maybe_unused]] Stream stream) {
  if constexpr (G::kHasGlv) Workers<G>::launch(write_images<G>, stage.terms.count, stream, stage);
}

}  // namespace warpmsm::cuda
