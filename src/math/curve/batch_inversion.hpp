#pragma once

#include <cstddef>

#include "math/field/powers.hpp"

namespace warpmsm::math {

/// Converts points to a form's stored type with one inversion, by Montgomery's trick. Returns
/// false, with `stored` unspecified, if a point does not exist in that form. The arrays are
/// anything that can be indexed.
template <class Form, class PointArray, class StoredArray>
WARPMSM_FUNCTION bool convert_batch(PointArray points, std::size_t count, StoredArray stored) {
  using F = typename Form::F;
  // Until its point is written, each output's first member holds a prefix product.
  const auto prefix = [stored](std::size_t i) -> F& { return *reinterpret_cast<F*>(&stored[i]); };
  F product = F::one();
  WARPMSM_NO_UNROLL
  for (std::size_t i = 0; i < count; ++i) {
    prefix(i) = product;
    product = compact_product(product, Form::denominator(points[i]));
  }
  if (product.is_zero()) return false;

  product = inverse(product);
  // A factor here reaches every inverse, at the cost of one product.
  if constexpr (requires { Form::scaled(product); }) product = Form::scaled(product);
  WARPMSM_NO_UNROLL
  for (std::size_t i = count; i-- > 0;) {
    stored[i] = Form::store(points[i], compact_product(product, prefix(i)));
    product = compact_product(product, Form::denominator(points[i]));
  }
  return true;
}

/// What convert_batch takes to invert elements. A zero would spoil the whole batch, so it counts
/// as 1.
template <class Elements>
struct ToInverse {
  using F = Elements;
  static WARPMSM_INLINE F denominator(const F& a) { return a.is_zero() ? F::one() : a; }
  static WARPMSM_INLINE F store(const F& /*a*/, const F& inverse) { return inverse; }
};

}  // namespace warpmsm::math
