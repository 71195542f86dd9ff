// The last stages have too few additions to fill the GPU, so their time is the latency of one
// addition. To shorten it, a team of four workers shares each point, one coordinate each, and they
// multiply side by side. That is 3 or 4 multiplications in sequence instead of 9 or 13, for a
// quarter more in all.
#pragma once

#include "cuda/field/workers.cuh"
#include "math/curve/edwards.hpp"
#include "math/curve/xyzz.hpp"

namespace warpmsm::cuda {

/// Teams keep to the integer arithmetic, because the tensor cores' takes two trips through shared
/// memory, and here nothing would hide them.
template <class G>
using Teams = Workers<G, PtxLimbs, plan::kTeamSize>;

/// The warp must be in lockstep (see workers.cuh), so that every mask is constant.
template <class G, class F>
struct Team {
  static constexpr std::uint32_t kLanes = Teams<G>::kLanes;

  /// Which coordinate this worker holds.
  static __device__ __forceinline__ std::uint32_t role() {
    return threadIdx.x % kLanes / G::kDegree;
  }

  /// Gives the value that the worker in role `other` passes.
  static __device__ __forceinline__ F from(std::uint32_t other, const F& value) {
    const std::uint32_t lane = other * G::kDegree + threadIdx.x % G::kDegree;
    return value.map_words(
        [&](std::uint32_t word) { return __shfl_sync(kAllLanes, word, lane, kLanes); });
  }

  /// Whether the value is zero, in bit i for role i.
  static __device__ __forceinline__ std::uint32_t zeros(const F& value) {
    std::uint32_t lanes = 0;
    if constexpr (G::kDegree == 1) {
      lanes = __ballot_sync(kAllLanes, value.is_zero());
    } else {
      lanes = __ballot_sync(kAllLanes, value.half.is_zero());
      lanes &= lanes >> 1;
    }
    lanes >>= threadIdx.x % 32 / kLanes * kLanes;
    std::uint32_t roles = 0;
    for (int i = 0; i < 4; ++i) roles |= (lanes >> i * G::kDegree & 1) << i;
    return roles;
  }

  static __device__ __forceinline__ F by_role(const F& a, const F& b, const F& c, const F& d) {
    return choose(role() < 2, choose(role() == 0, a, b), choose(role() == 2, c, d));
  }
};

template <class G, class Point>
struct TeamFormulas;

/// One worker's coordinate of a point. The warp skips an operation only if no team needs it.
template <class G, class Point>
struct TeamPoint {
  using Formulas = TeamFormulas<G, Point>;
  using F = decltype(Point::x);

  F own = Formulas::identity();

  __device__ __forceinline__ void operator+=(const TeamPoint& q) { own = add(own, q.own); }

  __device__ __forceinline__ TeamPoint doubled() const {
    return {__all_sync(kAllLanes, Formulas::is_identity(own)) != 0 ? own : Formulas::twice(own)};
  }

 private:
  static __device__ __noinline__ F add(F p, F q) {
    const bool adds_nothing = Formulas::is_identity(q);
    const bool is_free = Formulas::is_identity(p) || adds_nothing;
    const F free_sum = choose(adds_nothing, p, q);
    if (__all_sync(kAllLanes, is_free) != 0) return free_sum;
    return choose(is_free, free_sum, Formulas::finite_sum(p, q, is_free));
  }
};

/// The roles are x, y, zz and zzz. Comments list what each then holds, in the names of
/// math/curve/xyzz.hpp.
template <class G, class F>
struct TeamFormulas<G, math::Xyzz<F>> {
  using T = Team<G, F>;

  static __device__ __forceinline__ F identity() { return {}; }

  static __device__ __forceinline__ bool is_identity(const F& p) {
    return (T::zeros(p) & 0b100) != 0;
  }

  static __device__ __forceinline__ F finite_sum(const F& p, const F& q, bool is_unused) {
    const std::uint32_t role = T::role();
    const F scaled = p * T::from(role ^ 2, q);         // p's x and y, and q's, on one scale
    const F gap = T::from(role ^ 2, scaled) - scaled;  // run, rise
    const F second = choose(role < 2, gap, p) * choose(role < 2, gap, q);  // run^2, rise^2, zz, zzz
    const F other_gap = T::from(role == 0 ? 1 : 0, gap);                   // rise, run, run, run
    // scaled_x, run^3, the new zz, run^3
    const F third = T::by_role(scaled, other_gap, second, other_gap) * T::from(0, second);
    const F x = T::from(1, second - third) - third - third;
    const F last =
        T::by_role(other_gap, scaled, second, second) * choose(role == 0, third - x, third);
    const F sum = T::by_role(x, T::from(0, last) - last, third, last);

    const bool are_equal = T::zeros(gap) == 0b1111 && !is_unused;
    return __any_sync(kAllLanes, are_equal) != 0 ? choose(are_equal, twice(p), sum) : sum;
  }

  static __device__ __noinline__ F twice(F p) {
    const std::uint32_t role = T::role();
    const F factor = choose(role == 1, p + p, p);
    const F first = factor * factor;                      // x^2, run^2
    const F fetched = T::from(role == 3 ? 0 : 1, first);  // run^2, run^2, run^2, x^2
    const F xx = choose(role == 0, first, fetched);
    const F rise = xx + xx + xx;
    // scaled_x, run^3, the new zz, rise^2
    const F second = choose(role == 3, rise, factor) * choose(role == 3, rise, fetched);
    const F passed = T::from(role == 0 ? 3 : 1, second);  // rise^2, run^3, run^3, run^3
    const F x = passed - second - second;
    const F last = choose(role == 0, rise, p) * choose(role == 0, second - x, passed);
    return T::by_role(x, T::from(0, last) - last, second, last);
  }
};

/// The roles are x, y, t and z. See math/curve/edwards.hpp.
template <class G, class F>
struct TeamFormulas<G, math::Extended<G, F>> {
  using T = Team<G, F>;

  static __device__ __forceinline__ F identity() {
    return choose(T::role() % 2 == 0, F{}, F::one());
  }

  static __device__ __forceinline__ bool is_identity(const F& p) {
    return T::zeros(choose(T::role() == 1, p - T::from(3, p), p)) == 0b0111;
  }

  /// For neighbours' values (a, b), gives (b - a, b + a).
  static __device__ __forceinline__ F butterfly(const F& value) {
    return T::from(T::role() ^ 1, value) + choose(T::role() % 2 == 0, -value, value);
  }

  static __device__ __forceinline__ F twice(const F& p) { return finite_sum(p, p, false); }

  static __device__ __noinline__ F finite_sum(F p, F q, bool /*is_unused*/) {
    const std::uint32_t role = T::role();
    const F first = choose(role < 2, butterfly(p), p) * choose(role < 2, butterfly(q), q);
    const F scaled = first * math::Extended<G, F>::twice_d();
    const F factors = butterfly(T::by_role(first, first, scaled, first + first));  // e, h, f, g
    return T::from(role == 2 ? 0 : role, factors) * T::from(role == 1   ? 3
                                                            : role == 2 ? 1
                                                                        : 2,
                                                            factors);
  }
};

}  // namespace warpmsm::cuda
