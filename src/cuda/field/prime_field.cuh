// The device's prime fields: the math templates over PTX carry chains.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "math/field/fp.hpp"
#include "math/field/limbs32.hpp"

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

/// The integer method's arithmetic. It uses no shared memory, and its lanes may go their own ways.
struct PtxLimbs : math::Limbs32<PtxChain> {
  /// The compute capability that its kernels must have been compiled for.
  static constexpr int kOldestCapability = 0;

  /// The shared memory that a block of that many threads must be launched with.
  template <class M>
  static constexpr std::size_t shared_bytes(std::uint32_t /*threads*/) {
    return 0;
  }

  /// Every thread of a block calls this before its first product.
  template <class M>
  static __device__ __forceinline__ void prepare_block() {}
};

/// The same arithmetic, where each product is a function call, which costs some 40 moves. A point
/// addition is then a third of the code, both to compile and to hold in the instruction cache.
template <class Limbs>
struct CalledLimbs : Limbs {
  template <class M>
  using Rep = typename M::Int;

  template <class M>
  static __device__ __noinline__ Rep<M> multiply(Rep<M> a, Rep<M> b) {
    return Limbs::template multiply<M>(a, b);
  }

  template <class M>
  static __device__ __forceinline__ Rep<M> multiply_compact(const Rep<M>& a, const Rep<M>& b) {
    return CalledLimbs<PtxLimbs>::multiply<M>(a, b);
  }

  template <class M>
  static __device__ __noinline__ Rep<M> square(Rep<M> a) {
    return Limbs::template square<M>(a);
  }

  template <class M, int K>
  static __device__ __forceinline__ Rep<M> dot(const math::Factors<Rep<M>> (&terms)[K]) {
    return [&]<int... k>(std::integer_sequence<int, k...>) {
      return called_dot<M>(Pair<M>{terms[k].a, terms[k].b}...);
    }(std::make_integer_sequence<int, K>{});
  }

 private:
  template <class M>
  using Pair = math::Pair<Rep<M>>;

  /// The arguments go by value, in parts small enough to stay in registers.
  template <class M, class... Terms>
  static __device__ __noinline__ Rep<M> called_dot(Terms... terms) {
    return Limbs::template dot<M, sizeof...(terms)>({{terms.c0, terms.c1}...});
  }
};

template <class Params, class Limbs = PtxLimbs>
using CalledFp = math::Fp<Params, CalledLimbs<Limbs>>;

/// Above 12 limbs an inlined addition would outgrow the instruction cache.
template <class Params, class Limbs = PtxLimbs>
using InlineFp = std::conditional_t<(Params::kModulus.kWords > 12), CalledFp<Params, Limbs>,
                                    math::Fp<Params, Limbs>>;

}  // namespace warpmsm::cuda
