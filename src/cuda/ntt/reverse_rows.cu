#include "cuda/kernels.hpp"
#include "cuda/runtime/launch.cuh"
#include "util/bit_reversal.hpp"

namespace warpmsm::cuda {
namespace {

/// A value fills whole sectors of the memory, so scattered ones waste none of its bandwidth.
__global__ void __launch_bounds__(plan::kBlockThreads)
    swap_reversed(uint4* cells, std::uint64_t count, int log, int cells_each) {
  const std::uint64_t i = std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::uint64_t j = i >> log << log | util::reverse_bits(i, log);
  if (i >= count || j <= i) return;
  for (int cell = 0; cell < cells_each; ++cell) {
    const uint4 kept = cells[i * cells_each + cell];
    cells[i * cells_each + cell] = cells[j * cells_each + cell];
    cells[j * cells_each + cell] = kept;
  }
}

}  // namespace

void reverse_rows(std::uint8_t* values, std::uint64_t count, int log, int bytes_each,
                  Stream stream) {
  launch(swap_reversed, count, stream, reinterpret_cast<uint4*>(values), count, log,
         static_cast<int>(bytes_each / sizeof(uint4)));
}

}  // namespace warpmsm::cuda
