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
  /// Decodes and checks one point. `validate` is as in Options.
  static Point from_bytes(std::string_view group, Bytes data, std::string_view format = "raw",
                          std::string_view validate = "subgroup");

  /// The group's standard generator.
  static Point generator(std::string_view group);

  static Point identity(std::string_view group);

  std::vector<std::uint8_t> to_bytes(std::string_view format = "raw") const;

  const std::string& group() const { return group_; }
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

  bool operator==(const Point& other) const { return group_ == other.group_ && raw_ == other.raw_; }
  bool operator!=(const Point& other) const { return !(*this == other); }

 private:
  friend struct detail::Access;
  Point(std::string_view group, std::vector<std::uint8_t> raw, bool is_known_member);

  std::string group_;
  std::vector<std::uint8_t> raw_;
  bool is_known_member_;
};

}  // namespace warpmsm
