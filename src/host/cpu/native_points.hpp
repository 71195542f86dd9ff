// The CPU back end's arithmetic, and its points.
#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "codec/point_codec.hpp"
#include "math/curve/edwards_subgroup.hpp"
#include "math/curve/forms.hpp"
#include "math/curve/subgroup.hpp"
#include "math/curve/weierstrass_image.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "plan/scalars/group_chains.hpp"

namespace warpmsm::host {

/// The CPU back end's field of coordinates.
template <class G>
using FastField = math::Coordinate<G, math::Fp<typename G::Base, math::Limbs64>>;

/// A point as it is decoded, on the curve's own equation.
template <class G, class F = FastField<G>>
using DecodedPoint = math::AffinePoint<G, F>;

/// The form for doubling and adding one point at a time.
template <class G, class F = FastField<G>>
using ChainForm = math::NativeForm<math::AdditionGroup<G>, F>;

/// The form of the bases. Affine additions in batches beat those of any Edwards curve, so every
/// group is stored on a Weierstrass curve. Its sums are those of ChainForm.
template <class G, class F = FastField<G>>
using BatchForm = std::conditional_t<math::IsEdwards<G>, math::WeierstrassImage<G, F>,
                                     math::Weierstrass<math::AdditionGroup<G>, F>>;

template <class G, class F = FastField<G>>
using BatchPoint = math::Affine<F>;

/// The a of y^2 = x^3 + ax + b, on which BatchForm stores its points.
template <class G>
FastField<G> batch_curve_a() {
  if constexpr (math::IsEdwards<G>) return BatchForm<G>::a();
  return {};
}

/// A stored point, as a Sum of that form takes it with +=.
template <class Form>
auto addend_of(const typename Form::Stored& point) {
  if constexpr (requires(typename Form::Sum sum) { sum += point; }) {
    return point;
  } else {
    return Form::to_point(point);
  }
}

template <class G, class F>
bool is_in_subgroup(const DecodedPoint<G, F>& point) {
  if constexpr (math::IsEdwards<G>) {
    return math::in_edwards_subgroup<G>(point);
  } else {
    return math::in_subgroup<G>(ChainForm<G, F>::to_point(point));
  }
}

/// Writes the points end to end in the raw format, with one inversion.
template <class G>
void write_raw(std::span<const typename ChainForm<G>::Point> points, std::uint8_t* raw) {
  using Codec = codec::PointCodec<G, math::Fp<typename G::Base, math::Limbs64>>;
  std::vector<DecodedPoint<G>> affine(points.size());
  math::convert_batch<math::ToAffine<math::AdditionGroup<G>, FastField<G>>>(
      points.data(), points.size(), affine.data());
  for (std::size_t i = 0; i < affine.size(); ++i) {
    Codec::encode(affine[i], Codec::kRaw, raw + i * Codec::kRaw.bytes);
  }
}

}  // namespace warpmsm::host
