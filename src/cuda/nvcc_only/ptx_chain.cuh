// The instructions that pass a carry from one word to the next.
#pragma once

#include <cstdint>

namespace warpmsm::cuda {

/// Operations joined by the carry flag. Once inlined, `started_` is a constant and only picks the
/// instruction. The statements are volatile because the compiler does not know about the flag.
class PtxChain {
  using Word = std::uint32_t;

 public:
  __device__ __forceinline__ Word add(Word a, Word b) {
    if (start()) {
      asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    } else {
      asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    }
    return a;
  }

  __device__ __forceinline__ Word subtract(Word a, Word b) {
    if (start()) {
      asm volatile("sub.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    } else {
      asm volatile("subc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    }
    return a;
  }

  /// (high, low) += a * b. ptxas fuses the pair into one IMAD.WIDE.
  __device__ __forceinline__ void multiply_add(Word& low, Word& high, Word a, Word b) {
    if (start()) {
      asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(low) : "r"(a), "r"(b));
    } else {
      asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(low) : "r"(a), "r"(b));
    }
    asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(high) : "r"(a), "r"(b));
  }

  /// ptxas folds a plain negation into the products that use it, and then does not fuse them.
  static __device__ __forceinline__ Word negate(Word a) {
    asm("add.u32 %0, %0, -1; not.b32 %0, %0;" : "+r"(a));
    return a;
  }

 private:
  __device__ __forceinline__ bool start() {
    const bool first = !started_;
    started_ = true;
    return first;
  }

  bool started_ = false;
};

}  // namespace warpmsm::cuda
