// The tensor cores' instructions on bytes, which came with sm_80. All 32 lanes of a warp must run
// each of them together. The PTX manual, under mma.m16n8k16, draws which lane holds what.
#pragma once

#include <cstdint>

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define WARPMSM_TENSOR_ASM(...) asm volatile(__VA_ARGS__)
#else  // The library never launches such a kernel, and this leaves little of it to compile.
#define WARPMSM_TENSOR_ASM(...) __trap()
#endif

namespace warpmsm::cuda {

/// Loads kTiles tiles of 16 x 16 bytes from shared memory, as two words of each for every lane.
/// Lane 16t + i passes the address of row i of tile t.
template <int kTiles>
__device__ __forceinline__ void load_tiles(std::uint32_t* a, const uint4* row) {
  [[maybe_unused]] const auto address = static_cast<std::uint32_t>(__cvta_generic_to_shared(row));
  if constexpr (kTiles == 2) {
    WARPMSM_TENSOR_ASM(
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];" : "=r"(a[0]), "=r"(a[1]),
        "=r"(a[2]), "=r"(a[3]) : "r"(address) : "memory");
  } else {
    WARPMSM_TENSOR_ASM("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];" : "=r"(a[0]),
                       "=r"(a[1]) : "r"(address) : "memory");
  }
}

/// sums += a * b, where `a` is kTiles such tiles side by side, and `b` as many tiles of 16 x 8
/// bytes, one below the other. Lane 4i + q holds columns 2q and 2q + 1 of the sums' row i, and then
/// those of row i + 8.
template <int kTiles>
__device__ __forceinline__ void multiply_tiles(std::uint32_t (&sums)[4], const std::uint32_t* a,
                                               const std::uint32_t* b) {
  if constexpr (kTiles == 2) {
    WARPMSM_TENSOR_ASM(
        "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" : "+r"(sums[0]),
        "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]),
        "r"(b[0]), "r"(b[1]));
  } else {
    WARPMSM_TENSOR_ASM(
        "mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 "
        "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" : "+r"(sums[0]),
        "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3]) : "r"(a[0]), "r"(a[1]), "r"(b[0]));
  }
}

}  // namespace warpmsm::cuda
