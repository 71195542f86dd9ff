// Reads a slice's entries in order. The slices of a warp lie far apart, so each load costs every
// lane a cache line. Entries are therefore loaded four at a time. They wait in shared memory, since
// an addition leaves no register free.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/field/workers.cuh"
#include "cuda/nvcc_only/gpu_memory.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

template <class W>
class EntryReader {
  /// BW6-761 has no shared memory to spare in the race, and its additions dwarf the loads.
  static constexpr bool kLoadsSeveral = sizeof W::Modulus::kValue <= 48;
  static_assert(plan::Entries::kLoadedAtOnce * sizeof(std::uint32_t) == sizeof(uint4));

 public:
  /// What a block needs, with the share of the field's arithmetic, which comes first.
  static constexpr std::size_t shared_bytes(std::uint32_t threads) {
    return W::shared_bytes(threads) + (kLoadsSeveral ? 2 * sizeof(uint4) * threads : 0);
  }

  __device__ __forceinline__ explicit EntryReader(const plan::Entries& entries)
      : entries_(entries) {}

  /// Makes entry i readable. Unless it `is_first`, entry i - 1 must have been.
  __device__ __forceinline__ void move_to(std::uint32_t i, bool is_first = false) const {
    if (!kLoadsSeveral || (!is_first && i % kAtOnce != 0)) return;
    cell(0) = reinterpret_cast<const uint4*>(entries_.keys)[i / kAtOnce];
    cell(1) = reinterpret_cast<const uint4*>(entries_.signed_points)[i / kAtOnce];
  }

  __device__ __forceinline__ std::uint32_t key(std::uint32_t i) const {
    return kLoadsSeveral ? word(0, i) : entries_.keys[i];
  }

  __device__ __forceinline__ std::uint32_t signed_point(std::uint32_t i) const {
    return kLoadsSeveral ? word(1, i) : entries_.signed_points[i];
  }

 private:
  static constexpr std::uint32_t kAtOnce = plan::Entries::kLoadedAtOnce;

  /// This thread's keys, or its signed points.
  static __device__ __forceinline__ uint4& cell(int list) {
    return dynamic_shared()[W::shared_bytes(blockDim.x) / sizeof(uint4) + 2 * threadIdx.x + list];
  }

  static __device__ __forceinline__ std::uint32_t word(int list, std::uint32_t i) {
    return reinterpret_cast<const std::uint32_t*>(&cell(list))[i % kAtOnce];
  }

  const plan::Entries& entries_;
};

}  // namespace warpmsm::cuda
