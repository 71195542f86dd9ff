// A worker that sums its slice of the sorted entries, a bucket at a time.
#pragma once

#include <cstdint>

#include "cuda/field/workers.cuh"
#include "cuda/stages.hpp"

namespace warpmsm::cuda {

/// The running sum for the current key. A bucket belongs to the slice in which its run of keys
/// begins, so no two workers write it; a slice that only continues a run leaves a partial sum
/// instead.
template <class W, class Sum>
class SliceSum {
 public:
  Sum value{};

  /// For this worker's slice of `keys`, which is empty unless begin < end.
  __device__ __forceinline__ SliceSum(const SliceOutput& output, const std::uint32_t* keys,
                                      std::uint32_t begin, std::uint32_t end)
      : output_(output) {
    if (begin > 0 && begin < end && keys[begin - 1] == keys[begin]) {
      key_ = keys[begin];
      destination_ = &W::template array<Sum>(output.partial_sums.sums)[W::index()];
    }
    if (W::index() < output.partial_sums.count) output.partial_sums.keys[W::index()] = key_;
  }

  /// Makes `value` the sum for `key`, which starts from what earlier chunks left in its bucket.
  __device__ __forceinline__ void move_to(std::uint32_t key) {
    if (key == key_) return;
    finish();
    key_ = key;
    destination_ = &W::template array<Sum>(output_.buckets)[output_.layout.bucket(key)];
    value = *destination_;
  }

  /// Stores the sum. Until the next `move_to`, `value` then belongs to no key.
  __device__ __forceinline__ void finish() {
    if (key_ != plan::kNoKey) *destination_ = value;
    key_ = plan::kNoKey;
  }

 private:
  const SliceOutput& output_;
  std::uint32_t key_ = plan::kNoKey;
  Sum* destination_ = nullptr;
};

}  // namespace warpmsm::cuda
