// The steps of eight affine additions over a prime field, each as one piece of vector code. A
// pair's sum comes from its chord, the line through both points, whose slope is the rise over the
// run.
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

  /// a - b + 2p, which is at most 4p.
  [[gnu::always_inline]] static void subtract_loosely(Rep& out, const Rep& a, const Rep& b) {
    Vector t[N];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = a.limbs[i] - b.limbs[i] + Limbs::kTwiceP.limbs[i];
    Limbs::carry(out.limbs, t);
  }
};

}  // namespace warpmsm::math
