// Finds the scalar and the base of each term of a chunk.
#pragma once

#include "codec/scalar_codec.hpp"
#include "cuda/runtime/launch.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

struct ChunkTerm {
  __device__ __forceinline__ ChunkTerm(const ChunkTerms& terms, std::uint32_t i) {
    const auto starts_by_i = [&](std::uint32_t p) { return terms.parts[p + 1].first_term <= i; };
    part = terms.part_count == 1 ? terms.first_part
                                 : terms.parts[count_while(terms.part_count - 1, starts_by_i)];
    in_part = i - part.first_term;
    const std::uint32_t base =
        part.indices == nullptr ? part.first_base + in_part : checked_index(terms);
    first_point = base * terms.points_per_base;
  }

  /// One that is out of range is reported, and counts as 0 meanwhile.
  __device__ __forceinline__ std::uint32_t checked_index(const ChunkTerms& terms) const {
    const std::uint64_t index =
        codec::load_word(part.indices + in_part * part.index_stride,
                         {.is_signed = part.index_is_signed, .bytes = part.index_bytes});
    if (index < terms.bases) return static_cast<std::uint32_t>(index);
    atomicMin(terms.first_bad_index, plan::FirstFault{part.first_in_job + in_part});
    return 0;
  }

  __device__ __forceinline__ const std::uint8_t* scalar() const {
    return part.scalars + in_part * part.stride;
  }

  plan::RowPart part;
  std::uint32_t in_part;
  /// The index of the base among the stored points. Its multiples follow it.
  std::uint32_t first_point;
};

}  // namespace warpmsm::cuda
