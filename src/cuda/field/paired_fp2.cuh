// Fp2 with an element shared by two neighbouring lanes. One thread's registers cannot hold a point
// addition over Fp2, but each half of it needs little more than one over Fp.
#pragma once

#include <type_traits>

#include "cuda/field/prime_field.cuh"
#include "cuda/runtime/launch.cuh"
#include "math/field/fp2.hpp"
#include "math/field/powers.hpp"

namespace warpmsm::cuda {

/// The even lane holds c0 and the odd lane c1. The two must take every branch together. The
/// interface is Fp's, and costs are each lane's, in products and reductions of Fp.
///
/// With `kInLockstep` the whole warp must reach each product together, except for
/// `compact_product`. That makes the masks of their shuffles constant, which spares each a test and
/// a slow path.
template <class F, bool kInLockstep>
struct PairedFp2 {
  using Int = math::Pair<typename F::Int>;

  F half;

  static __device__ __forceinline__ PairedFp2 one() { return {choose(holds_c1(), F{}, F::one())}; }

  template <Int kPlain>
  static __device__ __forceinline__ PairedFp2 constant() {
    return {
        choose(holds_c1(), F::template constant<kPlain.c1>(), F::template constant<kPlain.c0>())};
  }

  __device__ __forceinline__ bool is_zero() const {
    return __all_sync(both_lanes(), half.is_zero()) != 0;
  }

  __device__ __forceinline__ PairedFp2 after(const PairedFp2& earlier) const {
    return {half.after(earlier.half)};
  }

  template <class Map>
  __device__ __forceinline__ PairedFp2 map_words(const Map& map) const {
    return {half.map_words(map)};
  }

  __device__ __forceinline__ PairedFp2 operator-() const { return {-half}; }

  friend __device__ __forceinline__ PairedFp2 conjugate(const PairedFp2& a) {
    return {choose(holds_c1(), -a.half, a.half)};
  }

  friend __device__ __forceinline__ PairedFp2 choose(bool condition, const PairedFp2& a,
                                                     const PairedFp2& b) {
    return {choose(condition, a.half, b.half)};
  }

  friend __device__ __forceinline__ PairedFp2 operator+(const PairedFp2& a, const PairedFp2& b) {
    return {a.half + b.half};
  }

  friend __device__ __forceinline__ PairedFp2 operator-(const PairedFp2& a, const PairedFp2& b) {
    return {a.half - b.half};
  }

  /// Two products and one reduction.
  friend __device__ __forceinline__ PairedFp2 operator*(const PairedFp2& a, const PairedFp2& b) {
    return evaluate<Inlined::product>(a, b);
  }

  /// Four products and one reduction.
  friend __device__ __forceinline__ PairedFp2 difference_of_products(const PairedFp2& a,
                                                                     const PairedFp2& b,
                                                                     const PairedFp2& c,
                                                                     const PairedFp2& d) {
    return evaluate<Inlined::difference>(a, b, c, d);
  }

  /// One of each: (c0 + c1)(c0 + u^2 c1) in one lane, and c0 c1 in the other.
  friend __device__ __forceinline__ PairedFp2 square(const PairedFp2& a) {
    return evaluate<Inlined::squared>(a);
  }

  friend __device__ __forceinline__ PairedFp2 compact_product(const PairedFp2& a,
                                                              const PairedFp2& b) {
    const Coefficients coefficients = a.coefficients(other_in_pair(a.half));
    return {compact_product(coefficients.by_own, b.half) +
            compact_product(coefficients.by_other, other_in_pair(b.half))};
  }

  /// Both lanes invert the norm.
  friend __device__ __forceinline__ PairedFp2 inverse(const PairedFp2& a) {
    const PairedFp2 conjugated = conjugate(a);
    const F norm = (a * conjugated).half;  // And zero in the odd lane.
    return {conjugated.half * math::inverse(norm + other(norm))};
  }

  // The formulas behind the three kinds of product above.

  static __device__ __forceinline__ PairedFp2 product(const PairedFp2& a, const PairedFp2& b) {
    const Coefficients coefficients = a.coefficients();
    return {F::dot({{coefficients.by_own, b.half}, {coefficients.by_other, other(b.half)}})};
  }

  static __device__ __forceinline__ PairedFp2 difference(const PairedFp2& a, const PairedFp2& b,
                                                         const PairedFp2& c, const PairedFp2& d) {
    const Coefficients first = a.coefficients();
    const Coefficients second = (-c).coefficients();
    return {F::dot({{first.by_own, b.half},
                    {first.by_other, other(b.half)},
                    {second.by_own, d.half},
                    {second.by_other, other(d.half)}})};
  }

  static __device__ __forceinline__ PairedFp2 squared(const PairedFp2& a) {
    const F theirs = other(a.half);
    const F own = choose(holds_c1(), theirs, a.half + theirs) *
                  choose(holds_c1(), a.half, a.half - math::times_minus_u_squared(theirs));
    F real = own;
    if constexpr (F::Params::kMinusUSquared != 1) {
      const F cross = other(own);
      real = real + math::times_minus_u_squared(cross) - cross;
    }
    return {choose(holds_c1(), own + own, real)};
  }

 private:
  using Inlined = PairedFp2<typename WithoutCalls<F>::Field, kInLockstep>;

  /// Where F's products are calls, each formula here is one call instead, with its shuffles and
  /// additions inside. That leaves a point's addition a quarter of the code.
  template <auto kFormula, class... Factors>
  static __device__ __forceinline__ PairedFp2 evaluate(const Factors&... factors) {
    if constexpr (std::is_same_v<Inlined, PairedFp2>) {
      return kFormula(factors...);
    } else {
      return {F(call<kFormula>(Inlined{typename WithoutCalls<F>::Field(factors.half)}...).half)};
    }
  }

  template <auto kFormula, class... Factors>
  static __device__ __noinline__ Inlined call(Factors... factors) {
    return kFormula(factors...);
  }

  /// What this lane's half of a product with `*this` takes of each half of the other factor.
  struct Coefficients {
    F by_own, by_other;
  };

  __device__ __forceinline__ Coefficients coefficients() const { return coefficients(other(half)); }

  __device__ __forceinline__ Coefficients coefficients(const F& theirs) const {
    return {choose(holds_c1(), theirs, half),
            choose(holds_c1(), half, -math::times_minus_u_squared(theirs))};
  }

  static __device__ __forceinline__ bool holds_c1() { return threadIdx.x % 2 != 0; }
  static __device__ __forceinline__ unsigned both_lanes() { return 3U << (threadIdx.x & 30); }

  /// What the other lane of the pair passes.
  static __device__ __forceinline__ F other(const F& own) {
    return kInLockstep ? exchange(kAllLanes, own) : other_in_pair(own);
  }

  /// The same wherever the rest of the warp is. It is out of line because of its slow path.
  static __device__ __noinline__ F other_in_pair(F own) { return exchange(both_lanes(), own); }

  static __device__ __forceinline__ F exchange(unsigned lanes, const F& own) {
    return own.map_words([&](std::uint32_t word) { return __shfl_xor_sync(lanes, word, 1); });
  }
};

}  // namespace warpmsm::cuda
