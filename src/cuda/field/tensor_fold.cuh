// The step of a Montgomery reduction that the tensor cores do. With t_k the bytes of a product's
// low half, and C_k the rows of ReductionMatrix, they compute for a warp's 32 products at once
//
//     S = sum of t_k * C_k,   which is (the low half) * 2^32 / R mod p.
//
// The tensor cores spread each value over four lanes, so values go there and back through shared
// memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cuda/field/prime_field.cuh"
#include "cuda/field/reduction_matrix.hpp"
#include "cuda/nvcc_only/gpu_memory.cuh"
#include "cuda/nvcc_only/tensor_cores.cuh"

namespace warpmsm::cuda {

template <class M>
__device__ const ReductionMatrix<M> kReductionMatrix{};

template <class M>
class TensorFold {
  using Word = std::uint32_t;
  using Int = typename M::Int;
  using Matrix = ReductionMatrix<M>;
  static constexpr int N = Int::kWords;
  static constexpr int kTiles = Matrix::kTilesDown;

  /// Four lanes each work out a quarter of S. A quarter has this many words, and one more for what
  /// it carries into the next.
  static constexpr int kQuarterWords = N / 4;
  static constexpr int kQuarterCells = kQuarterWords / 4 + 1;

  /// Shared memory is read and written in cells of 16 bytes. A line has a cell for each lane's
  /// value, and two spare, so that the four quarters of a value fall into different banks.
  static constexpr int kLineCells = 34;
  static constexpr int kWarpCells = 4 * kQuarterCells * kLineCells;
  static constexpr int kMatrixCells = Matrix::kLoads * 32;

  // Two neighbouring columns are added with no carry.
  static_assert(std::uint64_t{4} * N * 255 * 255 * 257 < std::uint64_t{1} << 32);

 public:
  static constexpr std::size_t shared_bytes(std::uint32_t threads) {
    return sizeof(uint4) * (kMatrixCells + threads / 32 * kWarpCells);
  }

  static __device__ __forceinline__ void prepare_block() {
    const auto* matrix = reinterpret_cast<const uint4*>(kReductionMatrix<M>.words);
#pragma unroll 1
    for (Word i = threadIdx.x; i < kMatrixCells; i += blockDim.x) dynamic_shared()[i] = matrix[i];
    __syncthreads();
  }

  /// S, which is below 4N * 255 * p.
  static __device__ __forceinline__ math::Integer<N + 1> fold(const Int& low_half) {
#pragma unroll
    for (int tile = 0; tile < kTiles; ++tile) cell(tile, lane()) = pack(&low_half[4 * tile]);
    __syncwarp();
    Word constants[4 * Matrix::kLoads];
#pragma unroll
    for (int i = 0; i < Matrix::kLoads; ++i)
      unpack(dynamic_shared()[32 * i + lane()], &constants[4 * i]);
    // Both at once would take more registers than accumulation can spare.
    fold_sixteen(0, constants);
    fold_sixteen(16, constants);
    __syncwarp();
    return join_quarters();
  }

 private:
  static __device__ __forceinline__ Word lane() { return threadIdx.x % 32; }

  static __device__ __forceinline__ uint4& cell(Word line, Word value) {
    return dynamic_shared()[kMatrixCells + threadIdx.x / 32 * kWarpCells + line * kLineCells +
                            value];
  }

  static __device__ __forceinline__ uint4 pack(const Word* words) {
    return {words[0], words[1], words[2], words[3]};
  }

  static __device__ __forceinline__ void unpack(uint4 packed, Word* words) {
    words[0] = packed.x;
    words[1] = packed.y;
    words[2] = packed.z;
    words[3] = packed.w;
  }

  /// Replaces the values of 16 lanes by the quarters of their S.
  static __device__ __forceinline__ void fold_sixteen(Word first, const Word* constants) {
    Word rows[2 * kTiles];
    in_twos([&]<int kCount>(int tile) {
      load_tiles<kCount>(&rows[2 * tile], &cell(tile + lane() / 16, first + lane() % 16));
    });
    __syncwarp();

    // This lane gets a quarter of two values, as sums that each weigh 2^16 times the one before.
    Word pairs[2][Matrix::kTilesAcross];
#pragma unroll
    for (int across = 0; across < Matrix::kTilesAcross; ++across) {
      Word sums[4]{};
      in_twos([&]<int kCount>(int tile) {
        multiply_tiles<kCount>(sums, &rows[2 * tile], &constants[Matrix::place_of(tile, across)]);
      });
      pairs[0][across] = join_columns(sums[0], sums[1]);
      pairs[1][across] = join_columns(sums[2], sums[3]);
    }
    write_quarter(first + lane() / 4, pairs[0]);
    write_quarter(first + 8 + lane() / 4, pairs[1]);
  }

  /// Goes over a value's tiles two at a time, and takes an odd last one alone.
  template <class Step>
  static __device__ __forceinline__ void in_twos(const Step& step) {
#pragma unroll
    for (int tile = 0; tile + 1 < kTiles; tile += 2) step.template operator()<2>(tile);
    if (kTiles % 2 != 0) step.template operator()<1>(kTiles - 1);
  }

  /// low + 256 * high, for sums below 2^24. ptxas would give a plain shift to the multiplier.
  static __device__ __forceinline__ Word join_columns(Word low, Word high) {
    return low + __funnelshift_l(low, high, 8);
  }

  static __device__ __forceinline__ void write_quarter(Word value, const Word* pairs) {
    Word words[4 * kQuarterCells]{};
    PtxChain chain;
#pragma unroll
    for (int i = 0; i <= kQuarterWords; ++i) {
      const bool is_top = i == kQuarterWords;
      const Word straddling =
          __funnelshift_l(i == 0 ? 0 : pairs[2 * i - 1], is_top ? 0 : pairs[2 * i + 1], 16);
      words[i] = chain.add(straddling, is_top ? 0 : pairs[2 * i]);
    }
#pragma unroll
    for (int i = 0; i < kQuarterCells; ++i) cell(4 * i + lane() % 4, value) = pack(&words[4 * i]);
  }

  static __device__ __forceinline__ math::Integer<N + 1> join_quarters() {
    Word quarters[4][4 * kQuarterCells];
#pragma unroll
    for (int line = 0; line < 4 * kQuarterCells; ++line) {
      unpack(cell(line, lane()), &quarters[line % 4][line / 4 * 4]);
    }
    math::Integer<N + 1> sum;
    PtxChain chain;
#pragma unroll
    for (int i = 0; i <= N; ++i) {
      const int quarter = i / kQuarterWords;
      const int word = i % kQuarterWords;
      sum[i] = i < N ? quarters[quarter][word] : 0;
      if (quarter > 0)
        sum[i] = chain.add(sum[i], word == 0 ? quarters[quarter - 1][kQuarterWords] : 0);
    }
    return sum;
  }
};

}  // namespace warpmsm::cuda
