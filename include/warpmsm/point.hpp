#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"

namespace warpmsm {

namespace core {
class PointArithmetic;
}

namespace detail {
/// Room for a projective point of the largest group.
struct PointCoordinates {
  alignas(8) std::byte bytes[384];
};
}  // namespace detail

/// One point of a group. Equal points have equal bytes, whatever computed them.
///
/// The operators and `times` leave their results projective. Each call of `to_bytes`, `x` or `y` on
/// such a point takes an inversion, which costs a few additions.
class WARPMSM_API Point {
 public:
  /// Copying is not trivial, which keeps Bytes from taking a list of Points for encoded ones.
  Point(const Point& other) noexcept;
  Point& operator=(const Point& other) noexcept;

  /// Decodes and checks one point. `validate` is as in Options.
  static Point from_bytes(std::string_view group, Bytes data, std::string_view format = "raw",
                          std::string_view validate = "subgroup");

  /// The group's standard generator.
  static Point generator(std::string_view group);

  static Point identity(std::string_view group);

  std::vector<std::uint8_t> to_bytes(std::string_view format = "raw") const;

  const std::string& group() const;
  bool is_identity() const;

  /// Whether it is known to lie in the prime-order subgroup, as all are that come from tested
  /// points. Any other is tested when it is multiplied.
  bool is_known_member() const { return is_known_member_; }

  /// A coordinate as a little-endian integer, or in G2 two of them, c0 and then c1. The identity is
  /// (0, 0), or on an Edwards curve (0, 1).
  std::vector<std::uint8_t> x() const;
  std::vector<std::uint8_t> y() const;

  /// Both points must be of one group.
  Point operator+(const Point& other) const;
  Point operator-(const Point& other) const;
  Point operator-() const;

  /// The product by one scalar, which is taken mod r.
  Point times(Bytes scalar, std::string_view scalar_format = "raw") const;

  bool operator==(const Point& other) const;
  bool operator!=(const Point& other) const { return !(*this == other); }

 private:
  friend struct detail::Access;
  /// The caller sets the coordinates.
  Point(const core::PointArithmetic& arithmetic, bool is_known_member);

  const core::PointArithmetic* arithmetic_;
  bool is_known_member_;
  detail::PointCoordinates coordinates_;
};

}  // namespace warpmsm
