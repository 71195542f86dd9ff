// The steps of eight affine additions over a prime field, each as one piece of vector code. A
// pair's sum comes from its chord, the line through both points, whose slope is the rise over the
// run. The chord through equal points is their tangent.
//
// LaneFp would bring every difference back below 2p. Here a difference that is only multiplied
// stays within 4p, and a product that is only subtracted from is not carried. That saves a sixth of
// an MSM.
#pragma once

#include <cstddef>

#include "math/lanes/limbs52.hpp"

namespace warpmsm::math {

/// The chords through eight pairs of points. Its functions must be reached through Lanes::call.
template <class M, LaneSet Lanes>
struct Chords52 {
  using Limbs = Limbs52<M, Lanes>;
  using Rep = typename Limbs::Rep;
  static constexpr int N = Limbs::N;
  static constexpr std::size_t kOffsetOfY = sizeof(typename M::Int);

  Rep first_x, first_y;
  /// The rise becomes the slope.
  Rep rise, run;

  /// Takes the points, and gives product = earlier * run. Returns the lanes where that is zero, or
  /// where a y may be.
  [[gnu::always_inline]] static LaneMask draw(Chords52& chords, const Eight<const void*>& firsts,
                                              const Eight<const void*>& seconds, LaneMask subtracts,
                                              const Rep& earlier, Rep& product) {
    Rep first;
    Rep second;
    Limbs::gather(first, firsts, 0);
    Limbs::gather(second, seconds, 0);
    Limbs::copy(chords.first_x, first);
    subtract_loosely(chords.run, second, first);

    Limbs::gather(first, firsts, kOffsetOfY);
    Limbs::gather(second, seconds, kOffsetOfY);
    Limbs::copy(chords.first_y, first);
    const LaneMask may_be_identity = may_be_zero(first) | may_be_zero(second);
    Rep negated;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) negated.limbs[i] = Limbs::kTwiceP.limbs[i] - second.limbs[i];
    Limbs::select(second, subtracts, negated, second);
    subtract_loosely(chords.rise, second, first);

    Limbs::multiply(product, earlier, chords.run);
    return Limbs::is_zero(product) | may_be_identity;
  }

  /// Follows a `draw` that returned some lanes, and gives those with equal points their tangents,
  /// on y^2 = x^3 + ax + b. `a` is scaled twice. Returns those lanes, whose run is then wrong for
  /// `write_sums` until it is set to 2p.
  [[gnu::always_inline]] static LaneMask draw_tangents(Chords52& chords, const Rep& a) {
    const LaneMask are_equal =
        is_loosely_zero(chords.run) & is_loosely_zero(chords.rise) & !may_be_zero(chords.first_y);
    if (!in_any_lane(are_equal)) return are_equal;
    Rep xx;
    Limbs::square(xx, chords.first_x);
    Rep rise;
    Limbs::add(rise, xx, a);
    Limbs::add(xx, xx, xx);
    Limbs::add(rise, rise, xx);
    Limbs::select(chords.rise, are_equal, rise, chords.rise);
    Rep run;  // The square has the scale twice, so this takes it once more.
    Limbs::scale_down(run, chords.first_y);
    Limbs::add(run, run, run);
    Limbs::select(chords.run, are_equal, run, chords.run);
    return are_equal;
  }

  /// Writes the sums, once the rise has become the slope.
  template <bool kCanonical>
  [[gnu::always_inline]] static void write_sums(const Chords52& chords, const Eight<void*>& sums) {
    Rep x;
    Limbs::square(x, chords.rise);
    Limbs::scale_down(x, x);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {  // The second x is the first plus the run, less its 2p.
      x.limbs[i] -= 2 * chords.first_x.limbs[i] + chords.run.limbs[i] - Limbs::kTwiceP.limbs[i];
    }
    Limbs::template raise<4>(x, x.limbs);
    Rep back;
    subtract_loosely(back, chords.first_x, x);
    Limbs::template scatter<kCanonical>(x, sums, 0);

    Vector t[2 * N]{};
    Limbs::add_product(t, chords.rise, back);
    Limbs::reduce_uncarried(t);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[N + i] -= chords.first_y.limbs[i];
    Rep y;
    Limbs::template raise<2>(y, t + N);
    Limbs::template scatter<kCanonical>(y, sums, kOffsetOfY);
  }

 private:
  /// It looks at the lowest limb alone.
  [[gnu::always_inline]] static LaneMask may_be_zero(const Rep& a) {
    return Lanes::zeros(a.limbs[0]) | Lanes::zeros(a.limbs[0] ^ Limbs::kP.limbs[0]);
  }

  /// For a value below 4p.
  [[gnu::always_inline]] static LaneMask is_loosely_zero(const Rep& a) {
    Rep reduced;
    Limbs::subtract(reduced, a, Limbs::kTwiceP);
    return Limbs::is_zero(reduced);
  }

  /// a - b + 2p, which is at most 4p.
  [[gnu::always_inline]] static void subtract_loosely(Rep& out, const Rep& a, const Rep& b) {
    Vector t[N];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = a.limbs[i] - b.limbs[i] + Limbs::kTwiceP.limbs[i];
    Limbs::carry(out.limbs, t);
  }
};

}  // namespace warpmsm::math
