// The form in which most groups keep their bases and sums.
//
// A form names the `Stored` type of a base and the `Sum` type of a bucket, and converts both to
// and from Xyzz, through which all forms meet.
#pragma once

#include "math/xyzz.hpp"

namespace warpmsm::math {

template <class G, class Field>
struct Weierstrass {
  using Group = G;
  using F = Field;
  using Stored = Affine<F>;
  using Sum = Xyzz<F>;
  template <class OtherField>
  using Over = Weierstrass<G, OtherField>;
  static constexpr bool kZeroedSumIsIdentity = true;

  /// What `store` needs the inverse of.
  static WARPMSM_INLINE F denominator(const Xyzz<F>& p) {
    return p.is_identity() ? F::one() : p.zzz;
  }
  static WARPMSM_INLINE Stored store(const Xyzz<F>& p, const F& inverse) {
    return p.to_affine(inverse);
  }

  static Xyzz<F> to_xyzz(const Stored& p) { return Xyzz<F>::from_affine(p); }
  static Xyzz<F> to_xyzz(const Sum& p) { return p; }
  static bool has_failed(const Sum& /*sum*/) { return false; }
};

}  // namespace warpmsm::math
