// A prime field in Montgomery form, over any limb arithmetic.
#pragma once

#include <utility>

#include "math/field/modulus.hpp"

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

  template <class OtherLimbs>
  WARPMSM_INLINE explicit Fp(const Fp<Params, OtherLimbs>& same) : value_(same.value_) {}

  static WARPMSM_INLINE Fp one() {
    constexpr Rep r = convert<Rep>(M::kR);
    return Fp(r);
  }

  /// Converted at compile time.
  template <Int kPlain>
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

  /// The same element, whose bytes are below p.
  WARPMSM_INLINE Fp lowest() const {
    return kLazy ? Fp(subtract_if_possible(value_, modulus())) : *this;
  }

  /// The element times R, below p.
  WARPMSM_INLINE Int to_montgomery() const { return convert<Int>(lowest().value_); }

  /// The plain integer, below p.
  WARPMSM_INLINE Int to_integer() const {
    const Rep plain = Limbs::template multiply_compact<M>(Rep{1}, value_);
    return convert<Int>(subtract_if_possible(plain, modulus()));
  }

  WARPMSM_INLINE bool is_zero() const {
    // On a CPU the lowest word nearly always settles it. A GPU's lanes would part at the branch.
    if (Rep::kWordBits == 64 && value_[0] != 0 && value_[0] != modulus()[0]) return false;
    return value_.is_zero() || (kLazy && value_ == modulus());
  }

  friend WARPMSM_INLINE bool operator==(const Fp& a, const Fp& b) { return (a - b).is_zero(); }

  friend WARPMSM_INLINE Fp operator+(const Fp& a, const Fp& b) {
    if constexpr (M::kFillsWords) {  // The plain sum could overflow.
      Rep minus_b = modulus();
      Limbs::subtract(minus_b, b.value_);
      return from_difference(a.value_, minus_b);
    } else {
      return Fp(subtract_if_possible(Limbs::add(a.value_, b.value_), bound()));
    }
  }

  friend WARPMSM_INLINE Fp operator-(const Fp& a, const Fp& b) {
    return from_difference(a.value_, b.value_);
  }

  WARPMSM_INLINE Fp operator-() const { return Fp{} - *this; }

  friend WARPMSM_INLINE Fp operator*(const Fp& a, const Fp& b) {
    return from_product(Limbs::template multiply<M>(a.value_, b.value_));
  }

  /// `condition ? a : b`, without a branch.
  friend WARPMSM_INLINE Fp choose(bool condition, Fp a, const Fp& b) {
    WARPMSM_UNROLL
    for (int i = 0; i < Rep::kWords; ++i) {
      a.value_[i] = Limbs::select(condition, a.value_[i], b.value_[i]);
    }
    return a;
  }

  /// The value whose words are map(word), which is how one passes between threads.
  template <class Map>
  WARPMSM_INLINE Fp map_words(const Map& map) const {
    Rep mapped;
    WARPMSM_UNROLL
    for (int i = 0; i < Rep::kWords; ++i) mapped[i] = map(value_[i]);
    return Fp(mapped);
  }

  /// This value, made to wait for `earlier` by way of a top bit that is always clear. ptxas
  /// interleaves all the products that are ready, and with more than two it spills registers.
  WARPMSM_INLINE Fp after(const Fp& earlier) const {
    Fp same = *this;
    if constexpr (!M::kFillsWords) {
      same.value_[0] |= earlier.value_[Rep::kWords - 1] >> (Rep::kWordBits - 1);
    }
    return same;
  }

  /// a * b in little code, for paths that seldom run.
  friend WARPMSM_INLINE Fp compact_product(const Fp& a, const Fp& b) {
    return from_product(Limbs::template multiply_compact<M>(a.value_, b.value_));
  }

  friend WARPMSM_INLINE Fp square(const Fp& a) {
    if constexpr (kHasRoomFor<2>) {
      return from_product(Limbs::template square<M>(a.value_));
    } else {
      return a * a;
    }
  }

  /// The sum of the products, with one reduction where the spare bits allow.
  template <int K>
  static WARPMSM_INLINE Fp dot(const Factors<Fp> (&terms)[K]) {
    return dot(terms, std::make_integer_sequence<int, K>{});
  }

  /// Zero for zero.
  WARPMSM_INLINE Fp inverted() const {
    return Fp(Limbs::template invert<M>(subtract_if_possible(value_, modulus())));
  }

  /// a * b - c * d.
  friend WARPMSM_INLINE Fp difference_of_products(const Fp& a, const Fp& b, const Fp& c,
                                                  const Fp& d) {
    return dot({{a, b}, {-c, d}});
  }

 private:
  template <class, class>
  friend class Fp;
  using Rep = typename Limbs::template Rep<M>;

  /// Whether a round of a product can add this many multiplicands with no carry lost.
  template <int kMultiplicands>
  static constexpr bool kHasRoomFor = M::fits(kMultiplicands * (kLazy ? 2 : 1) + 1);

  WARPMSM_INLINE explicit Fp(const Rep& value) : value_(value) { assert(value < bound()); }

  static WARPMSM_INLINE Rep modulus() {
    constexpr Rep value = convert<Rep>(M::kValue);
    return value;
  }

  static WARPMSM_INLINE Rep bound() {
    constexpr Rep value = convert<Rep>(kBound);
    return value;
  }

  static WARPMSM_ALWAYS_INLINE Rep subtract_if_possible(const Rep& a, const Rep& b) {
    Rep difference = a;
    const auto borrow = Limbs::subtract(difference, b);
    WARPMSM_UNROLL
    for (int i = 0; i < Rep::kWords; ++i) {
      difference[i] = Limbs::select(borrow != 0, a[i], difference[i]);
    }
    return difference;
  }

  template <int... k>
  static WARPMSM_INLINE Fp dot(const Factors<Fp>* terms, std::integer_sequence<int, k...> /*k*/) {
    constexpr int K = sizeof...(k);
    if constexpr (kHasRoomFor<K>) {
      return from_dot<K>(Limbs::template dot<M, K>({{terms[k].a.value_, terms[k].b.value_}...}));
    } else if constexpr (M::fits(K + 1)) {
      return from_dot<K>(Limbs::template dot<M, K>(
          {{subtract_if_possible(terms[k].a.value_, modulus()), terms[k].b.value_}...}));
    } else {
      return (... + (terms[k].a * terms[k].b));
    }
  }

  /// From a value below kBound + p.
  template <int K>
  static WARPMSM_INLINE Fp from_dot(const Rep& sum) {
    constexpr bool kInRange = kLazy && M::fits(4 * K);
    return Fp(kInRange ? sum : subtract_if_possible(sum, bound()));
  }

  /// For a below kBound, and b at most that.
  static WARPMSM_ALWAYS_INLINE Fp from_difference(Rep a, const Rep& b) {
    const auto borrow = Limbs::subtract(a, b);
    Rep correction = bound();
    WARPMSM_UNROLL
    for (int i = 0; i < Rep::kWords; ++i) correction[i] &= borrow;
    return Fp(Limbs::add(a, correction));
  }

  /// From a value below 2p.
  static WARPMSM_INLINE Fp from_product(const Rep& value) {
    return Fp(kLazy ? value : subtract_if_possible(value, modulus()));
  }

  Rep value_;
};

}  // namespace warpmsm::math
