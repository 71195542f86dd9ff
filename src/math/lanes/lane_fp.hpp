// Eight elements of a prime field at once, with Fp's interface, so that Fp2 and the formulas for
// points serve them unchanged.
#pragma once

#include <cstddef>

#include "math/curve/batch_inversion.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "math/lanes/limbs52.hpp"

namespace warpmsm::math {

/// Its Montgomery radix is R', and Fp's is R. So the words of an Fp, taken as they are, give its
/// element *scaled* by R / R'.
template <class FieldParams, class Lanes>
class LaneFp {
 public:
  using Params = FieldParams;
  using M = Modulus<Params>;
  using Int = typename M::Int;
  /// What one lane holds.
  using Single = Fp<Params, Limbs64>;

  LaneFp() = default;

  // The caller may not be compiled for the lanes. Its narrow stores would stall the next wide load.
  LaneFp(const LaneFp& a) { Lanes::template call<Limbs::copy>(value_, a.value_); }
  LaneFp& operator=(const LaneFp& a) {  // NOLINT(*-self-assignment): that copies in place.
    Lanes::template call<Limbs::copy>(value_, a.value_);
    return *this;
  }

  static const LaneFp& one() { return constant<Int{1}>(); }

  template <Int kPlain>
  static const LaneFp& constant() {
    constexpr int kShift = Int::kBits + Limbs::kExtraBits;
    static constexpr LaneFp kValue(
        Limbs::broadcast(divide_shifted(kPlain, kShift, M::kValue).remainder));
    return kValue;
  }

  /// Takes each lane from the Single at `offset` bytes from its address, scaled.
  void gather_scaled(const Eight<const void*>& sources, std::size_t offset) {
    Lanes::template call<Limbs::gather>(value_, sources, offset);
  }

  /// The reverse of that.
  void scatter_scaled(const Eight<void*>& places, std::size_t offset) const {
    Lanes::template call<Limbs::template scatter<!Single::kLazy>>(value_, places, offset);
  }

  /// For steps that work on the limbs themselves.
  auto& limbs() { return value_; }
  const auto& limbs() const { return value_; }

  LaneFp scaled() const { return made_by<Limbs::scale_down>(value_); }

  /// This takes a product.
  LaneFp unscaled() const {
    constexpr Int kRatio = divide_shifted(Int{1}, Limbs::kExtraBits, M::kValue).remainder;
    return *this * constant<kRatio>();
  }

  LaneMask zero_lanes() const { return Lanes::template call<Limbs::is_zero>(value_); }
  friend LaneMask equal_lanes(const LaneFp& a, const LaneFp& b) { return (a - b).zero_lanes(); }

  /// These two let the formulas for one point, whose branches are for rare cases, run on eight.
  /// They throw LanesDiverged unless all the lanes give the same answer.
  bool is_zero() const { return zero_lanes().agreed_or_throw(); }
  friend bool operator==(const LaneFp& a, const LaneFp& b) { return (a - b).is_zero(); }

  const LaneFp& after(const LaneFp& /*earlier*/) const { return *this; }
  LaneFp operator-() const { return constant<Int{}>() - *this; }

  friend LaneFp square(const LaneFp& a) { return made_by<Limbs::square>(a.value_); }
  friend LaneFp compact_product(const LaneFp& a, const LaneFp& b) { return a * b; }

  friend LaneFp operator+(const LaneFp& a, const LaneFp& b) {
    return made_by<Limbs::add>(a.value_, b.value_);
  }

  friend LaneFp operator-(const LaneFp& a, const LaneFp& b) {
    return made_by<Limbs::subtract>(a.value_, b.value_);
  }

  friend LaneFp operator*(const LaneFp& a, const LaneFp& b) {
    return made_by<Limbs::multiply>(a.value_, b.value_);
  }

  friend LaneFp choose(bool condition, const LaneFp& a, const LaneFp& b) {
    return condition ? a : b;
  }

  friend LaneFp choose(LaneMask condition, const LaneFp& a, const LaneFp& b) {
    return made_by<Limbs::select>(condition, a.value_, b.value_);
  }

  static LaneFp dot(const Factors<LaneFp> (&terms)[2]) {
    return made_by<Limbs::dot>(terms[0].a.value_, terms[0].b.value_, terms[1].a.value_,
                               terms[1].b.value_);
  }

  friend LaneFp difference_of_products(const LaneFp& a, const LaneFp& b, const LaneFp& c,
                                       const LaneFp& d) {
    return dot({{a, b}, {-c, d}});
  }

  /// Zero for zero. The lanes share one inversion of a Single.
  [[gnu::noinline]] LaneFp inverted() const {
    Single values[kLanes];
    Single inverses[kLanes];
    Eight<void*> places;
    Eight<const void*> sources;
    for (int lane = 0; lane < kLanes; ++lane) {
      places[lane] = &values[lane];
      sources[lane] = &inverses[lane];
    }
    scaled().scatter_scaled(places, 0);
    convert_batch<ToInverse<Single>>(values, kLanes, inverses);
    LaneFp result;
    result.gather_scaled(sources, 0);
    return choose(zero_lanes(), *this, result.unscaled());
  }

 private:
  using Limbs = Limbs52<M, Lanes>;

  constexpr explicit LaneFp(const typename Limbs::Rep& value) : value_(value) {}

  template <auto kOperation, class... Operands>
  static LaneFp made_by(const Operands&... operands) {
    LaneFp result;
    Lanes::template call<kOperation>(result.value_, operands...);
    return result;
  }

  typename Limbs::Rep value_;
};

}  // namespace warpmsm::math
