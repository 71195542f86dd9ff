// Merging adds the partial sums of the buckets whose entries straddle slices. The partial sums of
// one bucket lie together, as a run. A block takes kMergeFanIn of the list, and adds each run in it
// as a binary tree, so the time grows with the logarithm of the longest. As in accumulation, a run
// that began earlier leaves a partial sum, and those make the list of the next level.
#pragma once

#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

/// Each thread schedules the addition of one partial sum, and then teams of threads do them.
template <class W, class Sum>
__global__ void __launch_bounds__(plan::kMergeFanIn) merge_partial_sums(MergeStage level) {
  constexpr std::uint32_t kLastRound = plan::kMergeFanIn;
  __shared__ std::uint32_t keys[plan::kMergeFanIn];
  __shared__ std::uint32_t queue[plan::kMergeFanIn];
  __shared__ std::uint32_t queued;
  const std::uint32_t first = blockIdx.x * plan::kMergeFanIn;
  const std::uint32_t key =
      thread_index() < level.from.count ? level.from.keys[thread_index()] : plan::kNoKey;
  keys[threadIdx.x] = key;
  if (threadIdx.x == 0) queued = 0;
  __syncthreads();

  // In round 1 each sum at an odd place of its run goes into the one before it. In round 2 those at
  // places 2, 6, 10, ... go two back, and so on. At last the run's first sum goes into the bucket.
  const bool first_run_continues =
      first > 0 && keys[0] != plan::kNoKey && keys[0] == level.from.keys[first - 1];
  const bool is_added = key != plan::kNoKey && (threadIdx.x > 0 || !first_run_continues);
  const std::uint32_t place =
      threadIdx.x - count_while(threadIdx.x, [&](std::uint32_t i) { return keys[i] != key; });
  const std::uint32_t own_round = place == 0 ? kLastRound : place & (0 - place);

  const auto sums = W::template array<Sum>(level.from.sums) + first;
  const auto buckets = W::template array<Sum>(level.output.buckets);
  std::uint32_t done = 0;
#pragma unroll 1
  for (std::uint32_t round = 1; round <= kLastRound; round *= 2) {
    const bool is_due = is_added && round == own_round;
    if (is_due) queue[atomicAdd(&queued, 1)] = threadIdx.x;
    const std::uint32_t end = done + __syncthreads_count(is_due);
    for (std::uint32_t next = done + W::index_in_block(); __any_sync(kAllLanes, next < end) != 0;
         next += W::kInBlock) {
      const std::uint32_t i = next < end ? queue[next] : 0;
      Sum* const target = next >= end           ? nullptr
                          : round == kLastRound ? &buckets[level.output.layout.bucket(keys[i])]
                                                : &sums[i - round];
      Sum sum = target != nullptr ? *target : Sum{};
      sum += target != nullptr ? sums[i] : Sum{};
      if (target != nullptr) *target = sum;
    }
    done = end;
    __syncthreads();
  }

  const plan::PartialSums& next_level = level.output.partial_sums;
  if (threadIdx.x == 0) next_level.keys[blockIdx.x] = first_run_continues ? key : plan::kNoKey;
  if (W::index_in_block() == 0 && first_run_continues) {
    W::template array<Sum>(next_level.sums)[blockIdx.x] = sums[0];
  }
}

template <class W, class Sum>
void merge_all(const MergeStage& first, Stream stream) {
  // The first slice continues nothing, so a list of one holds no partial sum.
  for (MergeStage level = first; level.from.count > 1; level = level.next()) {
    launch(merge_partial_sums<W, Sum>, level.from.count, stream, level);
  }
}

}  // namespace warpmsm::cuda
