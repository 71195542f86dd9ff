// The device's prime fields: the math templates over PTX carry chains.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "cuda/nvcc_only/ptx_chain.cuh"
#include "math/field/fp.hpp"
#include "math/field/limbs32.hpp"

namespace warpmsm::cuda {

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

template <class F>
struct WithoutCalls {
  using Field = F;
};
template <class Params, class Limbs>
struct WithoutCalls<CalledFp<Params, Limbs>> {
  using Field = math::Fp<Params, Limbs>;
};

/// Above 12 limbs an inlined addition would outgrow the instruction cache.
template <class Params, class Limbs = PtxLimbs>
using InlineFp = std::conditional_t<(Params::kModulus.kWords > 12), CalledFp<Params, Limbs>,
                                    math::Fp<Params, Limbs>>;

}  // namespace warpmsm::cuda
