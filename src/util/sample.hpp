// Which items of a list to look at, when a few must stand for all.
#pragma once

#include <cstddef>
#include <cstdint>

#include "util/portability.hpp"

namespace warpmsm::util {

/// It cuts the list into equal ranges, and takes one item from a scattered place in each. At a
/// fixed step, a pattern whose period divides that step would show only one of its values. The
/// places are the same in every run, so that a job always gets the same plan.
class Sample {
 public:
  /// It takes all the items if there are no more than `most`.
  Sample(std::size_t items, std::size_t most) : items_(items), size_(items < most ? items : most) {}

  WARPMSM_INLINE std::size_t size() const { return size_; }

  /// The index of the kth item that it takes. These rise with k.
  WARPMSM_INLINE std::size_t operator[](std::size_t k) const {
    const std::size_t begin = items_ * k / size_;
    return begin + scrambled(k) % (items_ * (k + 1) / size_ - begin);
  }

 private:
  /// The kth output of Steele, Lea and Flood's SplitMix64.
  static WARPMSM_INLINE std::uint64_t scrambled(std::uint64_t k) {
    std::uint64_t x = (k + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  std::size_t items_;
  std::size_t size_;
};

}  // namespace warpmsm::util
