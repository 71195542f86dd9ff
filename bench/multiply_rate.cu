// The card's rate of 32x32->64 multiply-adds, which bounds everything else.
#include "gpu_chains.cuh"
#include "math/big_int.hpp"

namespace warpmsm::bench {
namespace {

constexpr int kRounds = 4096;
using Sums = math::BigInt<std::uint64_t, 8>;  // Enough at once to hide the latency.

WARPMSM_INLINE Sums multiply_chain(std::uint32_t factor) {
  Sums sums{1, 2, 3, 4, 5, 6, 7, 8};
  for (int round = 0; round < kRounds; ++round) {
    WARPMSM_UNROLL
    for (int i = 0; i < Sums::kWords; ++i) {
      sums[i] += std::uint64_t{static_cast<std::uint32_t>(sums[(i + 1) % Sums::kWords])} * factor;
    }
  }
  return sums;
}

__global__ void wide_multiplies(const std::byte* factors, std::byte* sums) {
  reinterpret_cast<Sums*>(sums)[cuda::thread_index()] =
      multiply_chain(reinterpret_cast<const std::uint32_t*>(factors)[cuda::thread_index()]);
}

}  // namespace

void register_multiply_rate() {
  add("multiply_rate/cuda", [](benchmark::State& state) {
    constexpr std::uint32_t kFactor = 0x9e3779b9;
    constexpr std::int64_t kMultiplies = std::int64_t{kRounds} * Sums::kWords;
    require_right(measure_chains<Sums>(state, wide_multiplies, kFactor, kMultiplies) ==
                  multiply_chain(kFactor));
  });
}

}  // namespace warpmsm::bench
