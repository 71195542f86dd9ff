// The chords through eight pairs of affine points, from the points to their sums.
//
// The coordinates stay scaled, as they come from memory, which saves four products in ten. The
// scale cancels in the slope, so only the slope's square needs scaling to match the rest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "host/cpu/slope.hpp"
#include "math/curve/affine.hpp"
#include "math/lanes/chords52.hpp"
#include "math/lanes/lane_fp.hpp"
#include "math/lanes/lane_values.hpp"

namespace warpmsm::host {

/// The addresses of eight pairs of affine points, and which of the second points are negated.
struct EightPairs {
  math::Eight<const void*> firsts, seconds;
  math::LaneMask subtracts;
};

/// Over Fp2, whose products outweigh the rest.
template <class Wide>
class LaneChords {
 public:
  using Proxy = typename Divisor<Wide>::Proxy;

  /// The product of the proxies of the runs before these.
  Proxy& earlier() { return slope_.earlier; }

  /// Also writes the product up to these runs. Returns the lanes that are left out of that: those
  /// whose points are opposite, and those where one may be the identity. `a` is the curve's
  /// coefficient of x, scaled twice.
  math::LaneMask draw(const EightPairs& pairs, const Wide& a, Proxy& product) {
    math::Affine<Wide> second;
    Values::gather_scaled(first_, pairs.firsts);
    Values::gather_scaled(second, pairs.seconds);
    Values::replace(second.y, pairs.subtracts, -second.y);
    other_x_ = second.x;
    slope_.rise = second.y - first_.y;
    slope_.run.value = second.x - first_.x;
    slope_.run.prepare();
    const math::LaneMask may_be_identity = first_.y.c[0].zero_lanes() | second.y.c[0].zero_lanes();
    math::LaneMask left_out = slope_.run.proxy().zero_lanes() | may_be_identity;
    if (in_any_lane(left_out)) {
      const math::LaneMask are_equal = left_out & !may_be_identity & slope_.rise.c[0].zero_lanes() &
                                       slope_.rise.c[1].zero_lanes();
      if (in_any_lane(are_equal)) draw_tangents(are_equal, a);
      left_out = left_out & !are_equal;
      Values::replace(slope_.run.proxy(), left_out, Proxy::one());
    }
    product = slope_.earlier * slope_.run.proxy();
    return left_out;
  }

  /// Takes the inverse of that product, and leaves the inverse of the earlier one.
  void divide(Proxy& inverse) { slope_.rise = slope_.divide(inverse); }

  void write_sums(const math::Eight<void*>& sums) const {
    const Wide x = Values::scaled(square(slope_.rise)) - first_.x - other_x_;
    Values::scatter_scaled(math::Affine<Wide>{x, slope_.rise * (first_.x - x) - first_.y}, sums);
  }

 private:
  using Values = math::LaneValues<Proxy>;

  void draw_tangents(math::LaneMask lanes, const Wide& a) {
    const Wide xx = square(first_.x);
    Values::replace(slope_.rise, lanes, xx + xx + xx + a);
    Values::replace(slope_.run.value, lanes, Values::scaled(first_.y + first_.y));
    slope_.run.prepare();
  }

  math::Affine<Wide> first_;
  Wide other_x_;
  Slope<Wide> slope_;
};

/// The same over a prime field.
template <class Params, class Lanes>
class LaneChords<math::LaneFp<Params, Lanes>> {
 public:
  using Proxy = math::LaneFp<Params, Lanes>;

  Proxy& earlier() { return earlier_; }

  math::LaneMask draw(const EightPairs& pairs, const Proxy& a, Proxy& product) {
    math::LaneMask left_out = Lanes::template call<Chords::draw>(
        chords_, pairs.firsts, pairs.seconds, pairs.subtracts, earlier_.limbs(), product.limbs());
    tangents_ = 0;
    if (!in_any_lane(left_out)) return left_out;
    const math::LaneMask are_equal =
        Lanes::template call<Chords::draw_tangents>(chords_, a.limbs());
    tangents_ = are_equal.bits;
    left_out = left_out & !are_equal;
    set_run(left_out, Proxy::one().limbs());
    Lanes::template call<Limbs::multiply>(product.limbs(), earlier_.limbs(), chords_.run);
    return left_out;
  }

  void divide(Proxy& inverse) {
    Lanes::template call<Limbs::multiply>(earlier_.limbs(), earlier_.limbs(), inverse.limbs());
    Lanes::template call<Limbs::multiply>(inverse.limbs(), inverse.limbs(), chords_.run);
    Lanes::template call<Limbs::multiply>(chords_.rise, chords_.rise, earlier_.limbs());
    set_run({tangents_}, Limbs::kTwiceP);
  }

  void write_sums(const math::Eight<void*>& sums) const {
    Lanes::template call<Chords::template write_sums<!Proxy::Single::kLazy>>(chords_, sums);
  }

 private:
  using Chords = math::Chords52<typename Proxy::M, Lanes>;
  using Limbs = typename Chords::Limbs;
  static_assert(offsetof(math::Affine<typename Proxy::Single>, y) == Chords::kOffsetOfY);

  void set_run(math::LaneMask lanes, const typename Limbs::Rep& run) {
    if (!in_any_lane(lanes)) return;
    Lanes::template call<Limbs::select>(chords_.run, lanes, run, chords_.run);
  }

  Chords chords_;
  Proxy earlier_;
  /// A LaneMask would be initialised, and so touch every page of an adder that is hardly used.
  std::uint8_t tangents_;
};

}  // namespace warpmsm::host
