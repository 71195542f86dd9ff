// A group's sizes and traits as run-time values, for code that is compiled once for all groups.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "math/groups/group_traits.hpp"

namespace warpmsm::math {

/// One point in the raw format: x and then y, as little-endian integers.
using RawPoint = std::vector<std::uint8_t>;

struct GroupInfo {
  std::string_view name;
  /// A coordinate is `degree` elements of Fp.
  int degree;
  int element_bytes;
  int element_spare_bits;
  int scalar_bytes;
  int scalar_bits;
  /// The words of r, from the lowest.
  std::span<const std::uint32_t> order;
  bool has_edwards_image;
  /// The width of each half into which GLV splits a scalar, with its sign. Zero without GLV.
  int half_scalar_bits = 0;
  /// The form of the curve's own equation.
  Form native_form = Form::kWeierstrass;
  FormatTraits formats{};
  /// Whether the curve has points outside the subgroup of order r.
  bool has_cofactor = false;

  bool has_glv() const { return half_scalar_bits != 0; }

  std::size_t raw_scalar_bytes() const { return scalar_bytes; }
  std::size_t coordinate_bytes() const { return std::size_t{1} * degree * element_bytes; }
  std::size_t raw_point_bytes() const { return 2 * coordinate_bytes(); }
  /// The size of a bucket, or of any other sum, in either form.
  std::size_t sum_bytes() const { return 4 * coordinate_bytes(); }
  /// The size of a resident point.
  std::size_t stored_bytes(Form form) const {
    return (form == Form::kEdwards ? 3 : 2) * coordinate_bytes();
  }

  RawPoint identity() const {
    RawPoint point(raw_point_bytes());
    if (native_form == Form::kEdwards) point[coordinate_bytes()] = 1;
    return point;
  }
};

}  // namespace warpmsm::math
