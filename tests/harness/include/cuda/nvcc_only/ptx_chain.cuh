// The carry chains in plain C++. Each has a flag of its own, where a GPU's thread has one for all.
#pragma once

#include <cstdint>

#include "cuda_language.hpp"

namespace warpmsm::cuda {

class PtxChain {
  using Word = std::uint32_t;

 public:
  Word add(Word a, Word b) {
    const std::uint64_t sum = std::uint64_t{a} + b + flag_;
    flag_ = sum >> 32;
    return static_cast<Word>(sum);
  }

  Word subtract(Word a, Word b) {
    const std::uint64_t difference = std::uint64_t{a} - b - flag_;
    flag_ = difference >> 63;
    return static_cast<Word>(difference);
  }

  void multiply_add(Word& low, Word& high, Word a, Word b) {
    const std::uint64_t sum = std::uint64_t{a} * b + low + flag_;
    low = static_cast<Word>(sum) ^ harness::multiplier.wrong_bits;
    ++harness::multiplier.products;
    flag_ = 0;
    high = add(high, sum >> 32);
  }

  static Word negate(Word a) { return 0 - a; }

 private:
  std::uint64_t flag_ = 0;
};

}  // namespace warpmsm::cuda
