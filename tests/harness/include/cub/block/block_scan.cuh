// CUB's scan over a block, in the one form that the library uses.
#pragma once

#include <numeric>

#include "cuda_language.hpp"

namespace cub {

template <class Word, int kThreads>
class BlockScan {
 public:
  struct TempStorage {
    Word sums[kThreads];
  };

  explicit BlockScan(TempStorage& storage) : sums_(storage.sums) {}

  /// The first warp calls `start` with the block's total, and the first lane's result comes first.
  template <int kItems, class Start>
  void ExclusiveSum(Word (&input)[kItems], Word (&output)[kItems], Start& start) {
    sums_[threadIdx.x] = std::reduce(input, input + kItems);
    __syncthreads();
    if (threadIdx.x < 32) {
      const Word first = start(std::reduce(sums_, sums_ + kThreads));
      __syncwarp();
      if (threadIdx.x == 0) scan(sums_, sums_, kThreads, first);
    }
    __syncthreads();
    scan(input, output, kItems, sums_[threadIdx.x]);
  }

 private:
  /// Some releases of std::exclusive_scan go wrong in place.
  static void scan(const Word* input, Word* output, int count, Word sum) {
    for (int i = 0; i < count; ++i) output[i] = std::exchange(sum, sum + input[i]);
  }

  Word* sums_;
};

}  // namespace cub
