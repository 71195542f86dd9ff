// Stage 2: cuts scalars into signed digits, and writes an entry for each, window by window.
#pragma once

#include "core/codecs.hpp"
#include "cuda/field.cuh"
#include "cuda/kernels.hpp"
#include "cuda/launch.cuh"
#include "math/digits.hpp"

namespace warpmsm::cuda {

template <class Scalar>
__global__ void __launch_bounds__(core::kBlockThreads)
    write_digits(DigitsStage stage, math::SignedDigits<Scalar> digits) {
  const std::uint32_t i = thread_index();
  const bool has_term = i < stage.count;
  typename math::SignedDigits<Scalar>::Recoded scalar{};
  if (has_term) {
    scalar = digits.recode(core::decode_scalar<DeviceFp<Scalar>>(
        element_at(stage.encoded, i, stage.format.stride), stage.format));
  }

  std::uint32_t live_in_block = 0;
  for (int window = 0; window < stage.windows; ++window) {
    const std::int32_t digit = has_term ? digits.digit(scalar, stage.first_window + window) : 0;
    live_in_block += __syncthreads_count(digit);
    if (!has_term) continue;
    const std::uint32_t entry = window * stage.count + i;
    stage.entries.keys[entry] = stage.layout.key(window, abs(digit));
    stage.entries.terms[entry] = 2 * i + (digit < 0 ? 1 : 0);
  }
  if (threadIdx.x == 0) atomicAdd(stage.live, live_in_block);
}

}  // namespace warpmsm::cuda
