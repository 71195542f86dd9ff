// Cuts scalars into digits, and makes an entry of each.
#pragma once

#include "codec/scalar_codec.hpp"
#include "cuda/field/prime_field.cuh"
#include "cuda/msm/chunk_terms.cuh"
#include "math/scalar/glv.hpp"

namespace warpmsm::cuda {

struct Entry {
  std::uint32_t key;
  std::uint32_t signed_point;
  bool is_zero;
  /// Where it goes in a list of all the chunk's entries. That list runs by set, row, half, position
  /// and term, which keeps each row's set together and the writes coalesced.
  std::uint32_t place;
};

/// Calls visit(entry) for each digit of term i. If the scalar `is_short`, it leaves out the sets
/// and the half that can only get zeros.
template <class Scalar, bool kHasGlv, class Visit>
__device__ __forceinline__ void for_each_entry(const DigitsStage& stage,
                                               const plan::Recoder<Scalar>& recoder,
                                               std::uint32_t i, bool is_short, const Visit& visit) {
  const ChunkTerm term(stage.terms, i);
  const auto scalar = codec::decode_scalar<InlineFp<Scalar>>(term.scalar(), stage.format);
  const std::uint32_t halves = is_short ? 1 : stage.halves;
  const int sets =
      is_short ? min(stage.sets, plan::kShortBits / stage.recoding.window + 1 - stage.first_set)
               : stage.sets;
  auto recoded = recoder.recode(scalar);
  decltype(recoded) second_half{};
  if constexpr (kHasGlv) {
    if (halves == 2) {
      const auto parts = math::Glv<Scalar>::split(scalar);
      recoded = recoder.recode(parts[0]);
      second_half = recoder.recode(parts[1]);
    }
  }

#pragma unroll 1
  for (std::uint32_t half = 0; half < halves; ++half, recoded = second_half) {
    const std::uint32_t first_point = half == 0 ? term.first_point : plan::kFirstDerivedPoint + i;
    std::uint32_t set_start = 0;
    for (int set = 0; set < sets; ++set) {
      const std::uint32_t digits = stage.recoding.digits_in(stage.first_set + set);
      std::uint32_t place =
          set_start + (term.part.first_term * stage.halves + half * term.part.terms) * digits +
          term.in_part;
      recoder.for_each_digit(recoded, stage.first_set + set, [&](plan::Digit digit) {
        visit(Entry{stage.layout.key(term.part.row * stage.sets + set, digit),
                    2 * (first_point + digit.point) + (digit.negative ? 1 : 0), digit.bucket == 0,
                    place});
        place += term.part.terms;
      });
      set_start += stage.terms.count * stage.halves * digits;
    }
  }
}

/// For the radix sort, writes every entry, and counts those whose digit is not zero.
template <class Scalar, bool kHasGlv>
__global__ void __launch_bounds__(plan::kBlockThreads)
    write_digits(DigitsStage stage, plan::Recoder<Scalar> recoder) {
  __shared__ std::uint32_t nonzero_in_block;
  if (threadIdx.x == 0) nonzero_in_block = 0;
  __syncthreads();
  if (thread_index() < stage.terms.count) {
    std::uint32_t nonzero_digits = 0;
    for_each_entry<Scalar, kHasGlv>(stage, recoder, thread_index(), false, [&](const Entry& entry) {
      stage.entries.keys[entry.place] = entry.key;
      stage.entries.signed_points[entry.place] = entry.signed_point;
      nonzero_digits += entry.is_zero ? 0 : 1;
    });
    atomicAdd(&nonzero_in_block, nonzero_digits);
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(stage.nonzero_digits, nonzero_in_block);
}

}  // namespace warpmsm::cuda
