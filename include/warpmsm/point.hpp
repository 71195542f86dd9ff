#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"

namespace warpmsm {

/// One point of a group, in affine form: equal points have equal bytes, whatever computed them.
class WARPMSM_API Point {
 public:
  /// Decodes one point, and checks that it is on the curve.
  static Point from_bytes(std::string_view group, Bytes data, std::string_view format = "raw");

  /// The group's standard generator.
  static Point generator(std::string_view group);

  static Point identity(std::string_view group);

  std::vector<std::uint8_t> to_bytes(std::string_view format = "raw") const;

  const std::string& group() const { return group_; }
  bool is_identity() const;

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

  bool operator==(const Point& other) const { return group_ == other.group_ && raw_ == other.raw_; }
  bool operator!=(const Point& other) const { return !(*this == other); }

 private:
  friend struct detail::Access;
  Point(std::string_view group, std::vector<std::uint8_t> raw);

  std::string group_;
  std::vector<std::uint8_t> raw_;
};

}  // namespace warpmsm
