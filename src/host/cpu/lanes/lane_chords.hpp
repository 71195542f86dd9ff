// The chords through eight pairs of affine points, from the points to their sums.
//
// The coordinates stay scaled, as they come from memory, which saves four products in ten. The
// scale cancels in the slope, so only the slope's square needs scaling to match the rest.
#pragma once

#include <cstddef>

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
  /// whose points have the same x, and those where one may be the identity.
  math::LaneMask draw(const EightPairs& pairs, Proxy& product) {
    math::Affine<Wide> second;
    Values::gather_scaled(first_, pairs.firsts);
    Values::gather_scaled(second, pairs.seconds);
    Values::replace(second.y, pairs.subtracts, -second.y);
    other_x_ = second.x;
    slope_.rise = second.y - first_.y;
    slope_.run.value = second.x - first_.x;
    slope_.run.prepare();
    const math::LaneMask left_out =
        slope_.run.proxy().zero_lanes() | first_.y.c[0].zero_lanes() | second.y.c[0].zero_lanes();
    if (in_any_lane(left_out)) Values::replace(slope_.run.proxy(), left_out, Proxy::one());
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

  math::LaneMask draw(const EightPairs& pairs, Proxy& product) {
    const math::LaneMask left_out = Lanes::template call<Chords::draw>(
        chords_, pairs.firsts, pairs.seconds, pairs.subtracts, earlier_.limbs(), product.limbs());
    if (in_any_lane(left_out)) {
      Lanes::template call<Limbs::select>(chords_.run, left_out, Proxy::one().limbs(), chords_.run);
      product = choose(left_out, earlier_, product);
    }
    return left_out;
  }

  void divide(Proxy& inverse) {
    Lanes::template call<Limbs::multiply>(earlier_.limbs(), earlier_.limbs(), inverse.limbs());
    Lanes::template call<Limbs::multiply>(inverse.limbs(), inverse.limbs(), chords_.run);
    Lanes::template call<Limbs::multiply>(chords_.rise, chords_.rise, earlier_.limbs());
  }

  void write_sums(const math::Eight<void*>& sums) const {
    Lanes::template call<Chords::template write_sums<!Proxy::Single::kLazy>>(chords_, sums);
  }

 private:
  using Chords = math::Chords52<typename Proxy::M, Lanes>;
  using Limbs = typename Chords::Limbs;
  static_assert(offsetof(math::Affine<typename Proxy::Single>, y) == Chords::kOffsetOfY);

  Chords chords_;
  Proxy earlier_;
};

}  // namespace warpmsm::host
