// A prime field in Montgomery form, over any limb arithmetic.
#pragma once

#include "math/modulus.hpp"

namespace warpmsm::math {

/// Values lie in [0, 2p) where the spare bits allow (5p <= R), which saves the subtraction after
/// every product, and in [0, p) otherwise. Debug builds check this. The bytes of a value are the
/// same for every `Limbs`, and zeroed memory is zero.
template <class FieldParams, class Limbs>
class alignas(16) Fp {
 public:
  using Params = FieldParams;
  using M = Modulus<Params>;
  using Int = typename M::Int;
  static constexpr bool kLazy = M::fits(5);
  static constexpr Int kBound = kLazy ? M::kValue + M::kValue : M::kValue;

  Fp() = default;

  static WARPMSM_INLINE Fp one() {
    constexpr Rep r = convert<Rep>(M::kR);
    return Fp(r);
  }

  /// Converted at compile time.
  template <const Int& kPlain>
  static WARPMSM_INLINE Fp constant() {
    constexpr Rep value = convert<Rep>(M::to_montgomery(kPlain));  // NOLINT(*-parentheses)
    return Fp(value);
  }

  /// From any plain integer, taken mod p.
  static WARPMSM_INLINE Fp from_integer(const Int& value) {
    constexpr Rep r_squared = convert<Rep>(M::kRSquared);
    return from_product(Limbs::template multiply_compact<M>(r_squared, convert<Rep>(value)));
  }

  /// From the element times R, below kBound.
  static WARPMSM_INLINE Fp from_montgomery(const Int& value) { return Fp(convert<Rep>(value)); }

  /// The plain integer, below p.
  WARPMSM_INLINE Int to_integer() const {
    const Rep plain = Limbs::template multiply_compact<M>(Rep{1}, value_);
    return convert<Int>(subtract_if_possible(plain, modulus()));
  }

  WARPMSM_INLINE bool is_zero() const { return value_.is_zero() || (kLazy && value_ == modulus()); }

  friend WARPMSM_INLINE bool operator==(const Fp& a, const Fp& b) { return (a - b).is_zero(); }

  friend WARPMSM_INLINE Fp operator+(const Fp& a, const Fp& b) {
    return Fp(subtract_if_possible(Limbs::add(a.value_, b.value_), bound()));
  }

  friend WARPMSM_INLINE Fp operator-(const Fp& a, const Fp& b) {
    Rep difference = a.value_;
    const auto borrow = Limbs::subtract(difference, b.value_);
    Rep correction = bound();
    WARPMSM_UNROLL
    for (int i = 0; i < Rep::kWords; ++i) correction[i] &= borrow;
    return Fp(Limbs::add(difference, correction));
  }

  WARPMSM_INLINE Fp operator-() const { return Fp{} - *this; }

  friend WARPMSM_INLINE Fp operator*(const Fp& a, const Fp& b) {
    return from_product(Limbs::template multiply<M>(a.value_, b.value_));
  }

  /// This value, made to wait for `earlier` by way of a top bit that is always clear. ptxas
  /// interleaves all the products that are ready, and with more than two it spills registers.
  WARPMSM_INLINE Fp after(const Fp& earlier) const {
    Fp same = *this;
    same.value_[0] |= earlier.value_[Rep::kWords - 1] >> (Rep::kWordBits - 1);
    return same;
  }

  /// a * b in little code, for paths that seldom run.
  friend WARPMSM_INLINE Fp compact_product(const Fp& a, const Fp& b) {
    return from_product(Limbs::template multiply_compact<M>(a.value_, b.value_));
  }

  friend WARPMSM_INLINE Fp square(const Fp& a) {
    if constexpr (kLazy) {
      return Fp(Limbs::template square<M>(a.value_));
    } else {
      return a * a;
    }
  }

  /// a * b - c * d, with one reduction where the spare bits allow.
  friend WARPMSM_INLINE Fp difference_of_products(const Fp& a, const Fp& b, const Fp& c,
                                                  const Fp& d) {
    if constexpr (kLazy) {
      Rep minus_c = bound();
      Limbs::subtract(minus_c, c.value_);
      const Rep sum = Limbs::template sum_of_products<M>(a.value_, b.value_, minus_c, d.value_);
      return Fp(kLazySums ? sum : subtract_if_possible(sum, bound()));  // sum < 8p^2/R + p
    } else {
      return a * b - c * d;
    }
  }

 private:
  using Rep = typename Limbs::template Rep<M>;
  static constexpr bool kLazySums = M::fits(8);

  WARPMSM_INLINE explicit Fp(const Rep& value) : value_(value) { assert(value < bound()); }

  static WARPMSM_INLINE Rep modulus() {
    constexpr Rep value = convert<Rep>(M::kValue);
    return value;
  }

  static WARPMSM_INLINE Rep bound() {
    constexpr Rep value = convert<Rep>(kBound);
    return value;
  }

  static WARPMSM_INLINE Rep subtract_if_possible(const Rep& a, const Rep& b) {
    Rep difference = a;
    const auto borrow = Limbs::subtract(difference, b);
    WARPMSM_UNROLL
    for (int i = 0; i < Rep::kWords; ++i) difference[i] = borrow != 0 ? a[i] : difference[i];
    return difference;
  }

  /// From a value below 2p.
  static WARPMSM_INLINE Fp from_product(const Rep& value) {
    return Fp(kLazy ? value : subtract_if_possible(value, modulus()));
  }

  Rep value_;
};

}  // namespace warpmsm::math
