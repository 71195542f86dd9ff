// CUB's stable sort of pairs by some bits of their keys.
#pragma once

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "cuda_language.hpp"

namespace cub {

template <class Word>
struct DoubleBuffer {
  DoubleBuffer() = default;
  DoubleBuffer(Word* first, Word* second) : current(first), alternate(second) {}

  Word* Current() const { return current; }

  Word* current = nullptr;
  Word* alternate = nullptr;
};

struct DeviceRadixSort {
  /// With no workspace, it only sets `bytes`. CUB may overwrite the workspace and both buffers, and
  /// leave the result in either, so this spoils the first and moves the result to the second.
  template <class Word>
  static cudaError_t SortPairs(void* workspace, std::size_t& bytes, DoubleBuffer<Word>& keys,
                               DoubleBuffer<Word>& values, std::uint32_t count, int first_bit,
                               int end_bit, cudaStream_t stream = nullptr) {
    const std::size_t needed = 256 + count / 8;
    if (workspace == nullptr) {
      bytes = needed;
      return cudaSuccess;
    }
    if (bytes < needed) return cudaErrorInvalidValue;

    const cudaError_t status =
        harness::launch({reinterpret_cast<const void*>(SortPairs<Word>), 1, 1, 0}, stream, [=] {
          std::vector<std::uint32_t> order(count);
          std::iota(order.begin(), order.end(), 0);
          std::ranges::stable_sort(order, {}, [&](std::uint32_t i) {
            return keys.current[i] % (std::uint64_t{1} << end_bit) >> first_bit;
          });
          for (const DoubleBuffer<Word>& list : {keys, values}) {
            for (std::uint32_t i = 0; i < count; ++i) list.alternate[i] = list.current[order[i]];
            std::fill_n(list.current, count, ~Word{});
          }
          std::memset(workspace, 0xff, needed);
        });
    std::swap(keys.current, keys.alternate);
    std::swap(values.current, values.alternate);
    return status;
  }
};

}  // namespace cub
