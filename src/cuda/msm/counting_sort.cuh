// The kernels of the counting sort that read scalars. sort.hpp has the outline.
#pragma once

#include "cuda/msm/digits.cuh"

namespace warpmsm::cuda {

/// Lists the terms by kind, so that whole warps of the later kernels have only short ones.
template <class Scalar>
__global__ void __launch_bounds__(plan::kBlockThreads) list_terms(DigitsStage stage) {
  __shared__ plan::TermCounts in_block;
  __shared__ plan::TermCounts before_block;
  if (threadIdx.x == 0) in_block = {};
  __syncthreads();

  int bits = 0;
  if (thread_index() < stage.terms.count) {
    const auto scalar = codec::decode_scalar<InlineFp<Scalar>>(
        ChunkTerm(stage.terms, thread_index()).scalar(), stage.format);
    const auto magnitude = math::centered<Scalar>(scalar).magnitude;
#pragma unroll
    for (int i = 0; i < magnitude.kWords; ++i) bits = magnitude[i] != 0 ? 32 * (i + 1) : bits;
  }
  const bool is_long = bits > plan::kShortBits;
  const std::uint32_t rank =
      bits == 0 ? 0 : atomicAdd(is_long ? &in_block.long_terms : &in_block.short_terms, 1);
  __syncthreads();
  if (threadIdx.x == 0) {
    before_block = {atomicAdd(&stage.terms.list.counts->long_terms, in_block.long_terms),
                    atomicAdd(&stage.terms.list.counts->short_terms, in_block.short_terms)};
  }
  __syncthreads();
  if (bits == 0) return;
  stage.terms.list.terms[is_long ? before_block.long_terms + rank
                                 : stage.terms.count - 1 - before_block.short_terms - rank] =
      thread_index();
}

/// Adds one to a bucket's tally for each of its entries. If there is a list of entries, it also
/// writes each at the place that the tally showed. Zero digits are left out.
template <class Scalar, bool kHasGlv>
__global__ void __launch_bounds__(plan::kBlockThreads)
    tally_digits(DigitsStage stage, plan::Recoder<Scalar> recoder) {
  const plan::TermCounts listed = *stage.terms.list.counts;
  const bool is_long = thread_index() < listed.long_terms;
  const bool has_term = is_long || (thread_index() >= stage.terms.count - listed.short_terms &&
                                    thread_index() < stage.terms.count);
  if (__any_sync(kAllLanes, has_term) == 0) return;

  // The warp stays together, so a lane with no term goes over the first one's digits.
  const std::uint32_t i = has_term ? stage.terms.list.terms[thread_index()] : 0;
  const bool are_short = __any_sync(kAllLanes, is_long) == 0;
  for_each_entry<Scalar, kHasGlv>(stage, recoder, i, are_short, [&](const Entry& entry) {
    const bool counts = !entry.is_zero && has_term;
    if (__any_sync(kAllLanes, counts) == 0) return;

    // Half of a witness goes into one bucket, so lanes with the same key share an atomic addition.
    const unsigned peers = __match_any_sync(kAllLanes, counts ? entry.key : plan::kNoKey);
    const int rank = __popc(peers & ((1U << threadIdx.x % 32) - 1));
    std::uint32_t first = 0;
    if (counts && rank == 0) {
      first = atomicAdd(&stage.tallies[stage.layout.bucket(entry.key)], __popc(peers));
    }
    if (stage.entries.keys == nullptr) return;
    first = __shfl_sync(kAllLanes, first, __ffs(static_cast<int>(peers)) - 1);
    if (!counts) return;
    stage.entries.keys[first + rank] = entry.key;
    stage.entries.signed_points[first + rank] = entry.signed_point;
  });
}

}  // namespace warpmsm::cuda
