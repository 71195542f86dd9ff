// What nvcc gives every .cu file. The build includes this before each.
//
// The harness runs the library's kernels with no GPU and no nvcc. The host's compiler builds the
// same sources, and this folder stands in for CUDA's headers and for src/cuda/nvcc_only. Blocks run
// one at a time, each thread as a fiber. A stream's work runs only once something waits for it.
//
// It shows nothing about the PTX itself, nvcc, ptxas, registers, occupancy or time. Nor does it
// show races between blocks, two carry chains that overlap, or a pointer used on the wrong side of
// the bus.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>  // This and <string> use the word __noinline__, so they must come before its macro.
#include <string>
#include <type_traits>
#include <utility>

#define __global__
#define __device__
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __shared__ static

struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

#pragma GCC visibility push(default)

namespace harness {

/// Every launch has one dimension.
struct Index {
  unsigned x;
};

/// The running block's dynamic shared memory.
extern uint4* shared_cells;

/// What the carry chains' products go through.
struct Multiplier {
  std::uint64_t products = 0;
  std::uint32_t wrong_bits = 0;
};
extern Multiplier multiplier;

struct Grid {
  const void* kernel;
  unsigned blocks;
  unsigned threads;
  std::size_t shared_bytes;
};

/// Queues `thread` to run once for each thread of the grid.
cudaError_t launch(Grid grid, cudaStream_t stream, std::function<void()> thread);

/// Ends the process over what a GPU would hang on, or leave undefined.
[[noreturn]] void fail(const char* reason);

/// The warp's ldmatrix and mma, as src/cuda/nvcc_only/tensor_cores.cuh describes them.
void load_tiles(int tiles, std::uint32_t* a, const uint4* row);
void multiply_tiles(int tiles, std::uint32_t* sums, const std::uint32_t* a, const std::uint32_t* b);

}  // namespace harness

extern harness::Index threadIdx, blockIdx, blockDim;

int __syncthreads_count(int predicate);
void __syncwarp(unsigned lanes = ~0U);
unsigned __ballot_sync(unsigned lanes, int predicate);
unsigned __match_any_sync(unsigned lanes, unsigned value);
unsigned __shfl_sync(unsigned lanes, unsigned value, unsigned source, unsigned width = 32);

#pragma GCC visibility pop

inline void __syncthreads() { __syncthreads_count(0); }
inline int __any_sync(unsigned lanes, int predicate) {
  return __ballot_sync(lanes, predicate) != 0;
}
inline int __all_sync(unsigned lanes, int predicate) { return !__any_sync(lanes, !predicate); }

inline unsigned __shfl_xor_sync(unsigned lanes, unsigned value, unsigned flipped_bits) {
  return __shfl_sync(lanes, value, threadIdx.x ^ flipped_bits);
}

[[noreturn]] inline void __trap() { harness::fail("a kernel trapped"); }
inline int __popc(unsigned word) { return std::popcount(word); }
inline int __clz(unsigned word) { return std::countl_zero(word); }
inline int __ffs(int word) { return __builtin_ffs(word); }

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (std::uint64_t{high} << 32 | low) << shift % 32 >> 32;
}

template <class A, class B>
std::common_type_t<A, B> min(A a, B b) {
  return std::min<std::common_type_t<A, B>>(a, b);
}

template <class A, class B>
std::common_type_t<A, B> max(A a, B b) {
  return std::max<std::common_type_t<A, B>>(a, b);
}

// A fiber is never interrupted, so plain operations are atomic.
template <class Word>
Word atomicAdd(Word* address, std::type_identity_t<Word> value) {
  return std::exchange(*address, *address + value);
}

template <class Word>
Word atomicMin(Word* address, std::type_identity_t<Word> value) {
  return std::exchange(*address, min(*address, value));
}

template <class... Parameters>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(Parameters...)) {
  return cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

/// The made-up SM holds 256 threads of any kernel.
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel /*kernel*/,
                                                          int threads,
                                                          std::size_t /*shared_bytes*/) {
  *blocks = 256 / threads;
  return cudaSuccess;
}
