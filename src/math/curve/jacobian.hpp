// Runs a chain on y^2 = x^3 + b, in Jacobian coordinates, whose doubling is the cheapest.
// In costs, M is a multiplication in the field, and S a squaring.
#pragma once

#include "math/curve/xyzz.hpp"
#include "math/scalar/chain.hpp"
#include "math/scalar/glv.hpp"

namespace warpmsm::math {

/// The point (x / z^2, y / z^3). Any value with z = 0 is the identity. No formula involves b.
template <class F>
struct Jacobian {
  F x, y, z;

  /// 4M + 3S, less one reduction.
  WARPMSM_INLINE Jacobian doubled() const {
    const F xx = square(x);
    const F yy = square(y);
    const F yy2 = yy + yy;
    const F yy4 = yy2 + yy2;
    const F scaled_x = x * yy4;
    const F rise = xx + xx + xx;
    const F new_x = square(rise) - scaled_x - scaled_x;
    return {new_x, difference_of_products(rise, scaled_x - new_x, yy2, yy4), (y + y) * z};
  }

  /// The same in one copy of the code, for rare cases. Pass a copy, since p leaves the registers.
  static WARPMSM_NO_INLINE Jacobian twice(const Jacobian& p) { return p.doubled(); }

  /// 8M + 3S, less one reduction. q is not the identity.
  WARPMSM_INLINE Jacobian plus(const Affine<F>& q) const {
    if (z.is_zero()) return {q.x, q.y, F::one()};
    const F zz = square(z);
    const F run = q.x * zz - x;
    const F rise = q.y * zz * z - y;
    if (run.is_zero() && rise.is_zero()) [[unlikely]]
      return twice({x, y, z});
    const F run2 = square(run);
    const F run3 = run * run2;
    const F scaled_x = x * run2;
    const F new_x = square(rise) - run3 - scaled_x - scaled_x;
    return {new_x, difference_of_products(rise, scaled_x - new_x, y, run3), z * run};
  }
};

/// P, 3P, 5P, ... and their images under GLV's map. They share one z, and so serve as affine points
/// of an isomorphic curve, with no inversion. P has the order r. About 12 products each.
template <class G, class F>
struct OddMultiples {
  Affine<F> points[kMaxOddMultiples];
  F image_x[kMaxOddMultiples];
  F z;

  WARPMSM_INLINE OddMultiples(const Affine<F>& p, int count) : z(p.y + p.y) {
    const Jacobian<F> doubled = Jacobian<F>::twice({p.x, p.y, F::one()});
    Affine<F> twice{doubled.x, doubled.y};
    points[0] = rescaled(p, z);

    // Meloni's addition of two points with one z, which leaves `twice` on the sum's.
    F* const runs = image_x;
    WARPMSM_NO_UNROLL
    for (int i = 1; i < count; ++i) {
      runs[i] = points[i - 1].x - twice.x;
      const F rise = points[i - 1].y - twice.y;
      const F run2 = square(runs[i]);
      const F other_x = points[i - 1].x * run2;
      twice.x = twice.x * run2;
      twice.y = twice.y * (other_x - twice.x);
      const F x = square(rise) - twice.x - other_x;
      points[i] = {x, rise * (twice.x - x) - twice.y};
    }

    F scale = F::one();
    WARPMSM_NO_UNROLL
    for (int i = count - 1; i >= 0; --i) {
      if (i < count - 1) points[i] = rescaled(points[i], scale);
      if (i > 0) scale = scale * runs[i];
      if constexpr (G::kHasGlv) image_x[i] = points[i].x * cube_root<G, F>();
    }
    z = z * scale;
  }

 private:
  static WARPMSM_INLINE Affine<F> rescaled(const Affine<F>& p, const F& scale) {
    const F scale2 = square(scale);
    return {p.x * scale2, p.y * scale2 * scale};
  }
};

template <class G, class F>
WARPMSM_FUNCTION Xyzz<F> run_chain(const Chain& chain, const Affine<F>& p) {
  if (p.is_identity()) return {};
  if (const Step only = chain.steps[0];
      chain.size == 1 && only.multiple() == 0 && only.digit != 0 && !only.of_image) {
    return Xyzz<F>::from_affine(only.digit < 0 ? -p : p);
  }
  const OddMultiples<G, F> table(p, chain.multiples);
  Jacobian<F> q{};
  WARPMSM_NO_UNROLL
  for (const Step step : chain) {
    if (step.base == kDouble) q = q.doubled();
    if (step.digit == 0) continue;
    const Affine<F>& entry = table.points[step.multiple()];
    q = q.plus({*(step.of_image ? &table.image_x[step.multiple()] : &entry.x),
                choose(step.digit < 0, -entry.y, entry.y)});
  }
  const F z = q.z * table.z;
  const F zz = square(z);
  return {q.x, q.y, zz, zz * z};
}

}  // namespace warpmsm::math
