// The slopes of a batch of affine additions. They share one inversion, by Montgomery's trick, so
// that each addition costs 5M + 1S against XYZZ's 8M + 2S.
#pragma once

#include "math/field/fp2.hpp"

namespace warpmsm::host {

/// What a batch inverts in place of a value: the value itself.
template <class F>
struct Divisor {
  using Proxy = F;
  F value;

  void prepare() {}
  F& proxy() { return value; }
  static F divide(const F& dividend, const F& inverse_of_proxy) {
    return dividend * inverse_of_proxy;
  }
};

/// Or in Fp2 its norm, which keeps the trick in Fp and takes a seventh off each addition.
template <class Fp>
struct Divisor<math::Fp2<Fp>> {
  using Proxy = Fp;
  math::Fp2<Fp> value;
  Fp norm;

  void prepare() { norm = value.norm(); }
  Fp& proxy() { return norm; }
  math::Fp2<Fp> divide(const math::Fp2<Fp>& dividend, const Fp& inverse_of_proxy) const {
    return dividend * value.inverse_from(inverse_of_proxy);
  }
};

/// The slope of the line through a pair, before the division.
template <class F>
struct Slope {
  using Proxy = typename Divisor<F>::Proxy;
  F rise;
  Divisor<F> run;
  /// The product of the proxies before this one.
  Proxy earlier;

  /// Takes the inverse of the proxies up to this one, and leaves that of the earlier ones.
  F divide(Proxy& inverse) {
    const Proxy inverse_of_proxy = inverse * earlier;
    inverse = inverse * run.proxy();
    return run.divide(rise, inverse_of_proxy);
  }
};

}  // namespace warpmsm::host
