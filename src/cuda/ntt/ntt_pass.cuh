// One pass of the number-theoretic transform. A block holds a tile in shared memory, and runs the
// pass's levels on it. plan/ntt_planner.hpp has the method.
#pragma once

#include <array>
#include <bit>

#include "cuda/field/prime_field.cuh"
#include "cuda/nvcc_only/gpu_memory.cuh"
#include "cuda/runtime/launch.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

inline constexpr std::uint32_t kTileValues = 1U << plan::kTileLevels;
inline constexpr std::uint32_t kTileThreads = 256;

/// A place in the tile has, from its lowest bit up: the lowest bits of the value's position, which
/// make runs of neighbours; the pass's own bits; and if any are left, the bits that follow those.
template <class Params>
class NttTile {
  using F = InlineFp<Params>;
  using Int = typename F::Int;
  static constexpr int kCells = sizeof(F) / sizeof(uint4);

 public:
  __device__ __forceinline__ explicit NttTile(const NttStage& stage)
      : stage_(stage),
        run_bits_(min(stage.pass.lowest_bit, plan::kTileLevels - stage.pass.levels)) {
    const int skipped = stage.pass.lowest_bit - run_bits_;
    const std::uint64_t block = blockIdx.x;
    first_ = block >> skipped << (skipped + plan::kTileLevels) | low_bits(block, skipped)
                                                                     << run_bits_;
  }

  __device__ __forceinline__ void load() const {
#pragma unroll 1
    for (std::uint32_t place = threadIdx.x; place < kTileValues; place += kTileThreads) {
      const std::uint64_t i = position(place);
      const core::VectorOperand& input = stage_.input;
      const F value = i < input.size
                          ? F::from_montgomery(codec::decode_scalar<F>(input[i], input.format))
                          : F{};
      put(place, stage_.scales.is_applied && !stage_.is_inverse ? scaled(value, i) : value);
    }
  }

  /// `level` is counted from the pass's lowest bit.
  __device__ __forceinline__ void run_level(int level) const {
    const int bit = run_bits_ + level;
#pragma unroll 1
    for (std::uint32_t pair = threadIdx.x; pair < kTileValues / 2; pair += kTileThreads) {
      const std::uint32_t place = pair + (pair >> bit << bit);
      const std::uint64_t i = position(place);
      if (i >= stage_.count) continue;
      const std::uint64_t block =
          low_bits(i, stage_.table.log) >> (stage_.pass.lowest_bit + level + 1);
      F u = get(place);
      F v = get(place | 1U << bit);
      if (!stage_.from_natural_order) add_and_subtract(u, v);
      if (block != 0) v = v * twiddle(block);
      if (stage_.from_natural_order) add_and_subtract(u, v);
      put(place, u);
      put(place | 1U << bit, v);
    }
  }

  __device__ __forceinline__ void store() const {
#pragma unroll 1
    for (std::uint32_t place = threadIdx.x; place < kTileValues; place += kTileThreads) {
      const std::uint64_t i = position(place);
      if (i >= stage_.count) continue;
      const F value = get(place);
      reinterpret_cast<F*>(stage_.values)[i] =
          (stage_.scales.is_applied && stage_.is_inverse ? scaled(value, i) : value).lowest();
    }
  }

 private:
  static __device__ __forceinline__ std::uint64_t low_bits(std::uint64_t value, int bits) {
    return value & ((std::uint64_t{1} << bits) - 1);
  }

  static __device__ __forceinline__ const F& item(const std::byte* list, std::uint64_t i) {
    return reinterpret_cast<const F*>(list)[i];
  }

  static __device__ __forceinline__ F from_element(const core::Element& element) {
    return F::from_montgomery(math::convert<Int>(element));
  }

  static __device__ __forceinline__ void add_and_subtract(F& u, F& v) {
    const F sum = u + v;
    v = u - v;
    u = sum;
  }

  /// Each 16 bytes of the values have an array of their own, so that neighbours fall into different
  /// banks.
  static __device__ __forceinline__ F get(std::uint32_t place) {
    std::array<uint4, kCells> cells;
#pragma unroll
    for (int i = 0; i < kCells; ++i) cells[i] = dynamic_shared()[i * kTileValues + place];
    return std::bit_cast<F>(cells);
  }

  static __device__ __forceinline__ void put(std::uint32_t place, const F& value) {
    const auto cells = std::bit_cast<std::array<uint4, kCells>>(value);
#pragma unroll
    for (int i = 0; i < kCells; ++i) dynamic_shared()[i * kTileValues + place] = cells[i];
  }

  /// It is counted over all the rows.
  __device__ __forceinline__ std::uint64_t position(std::uint32_t place) const {
    return first_ | std::uint64_t{place >> run_bits_} << stage_.pass.lowest_bit |
           low_bits(place, run_bits_);
  }

  __device__ __forceinline__ F twiddle(std::uint64_t block) const {
    if (stage_.is_inverse) block = plan::TwiddleTable::mirror(block);
    const std::uint64_t stored = stage_.table.stored();
    F value = item(stage_.twiddles, block & (stored - 1));
    if (block >= stored) value = compact_product(value, from_element(stage_.root));
    return stage_.is_inverse ? -value : value;
  }

  __device__ __forceinline__ F scaled(const F& value, std::uint64_t i) const {
    const NttScales& scales = stage_.scales;
    F scale = from_element(scales.constant);
    if (scales.low != nullptr) {
      scale = compact_product(item(scales.low, low_bits(i, scales.low_bits)),
                              item(scales.high, low_bits(i, stage_.table.log) >> scales.low_bits));
    }
    return compact_product(value, scale);
  }

  const NttStage& stage_;
  int run_bits_;
  std::uint64_t first_;
};

template <class Params>
__global__ void __launch_bounds__(kTileThreads) run_ntt_pass(NttStage stage) {
  const NttTile<Params> tile(stage);
  tile.load();
  __syncthreads();
#pragma unroll 1
  for (int step = 0; step < stage.pass.levels; ++step) {
    tile.run_level(stage.from_natural_order ? stage.pass.levels - 1 - step : step);
    __syncthreads();
  }
  tile.store();
}

}  // namespace warpmsm::cuda
