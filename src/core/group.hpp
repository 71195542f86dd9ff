// Single points of a group, on the host, for code that has no curve type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/formats.hpp"

namespace warpmsm::core {

/// One point in the raw format.
using RawPoint = std::vector<std::uint8_t>;

class Group {
 public:
  explicit Group(const GroupInfo& info) : info_(info) {}
  virtual ~Group() = default;

  const GroupInfo& info() const { return info_; }

  /// r, little-endian.
  virtual std::vector<std::uint8_t> order() const = 0;

  /// Throws std::invalid_argument unless the point is on the curve.
  virtual RawPoint decode(const std::uint8_t* bytes, PointFormat format) const = 0;
  virtual std::vector<std::uint8_t> encode(const RawPoint& point, PointFormat format) const = 0;
  virtual RawPoint add(const RawPoint& p, const RawPoint& q) const = 0;

  /// Ends an MSM. `window_sums` holds math::Xyzz values, lowest window first.
  virtual RawPoint join_windows(std::span<const std::byte> window_sums, int width) const = 0;

 private:
  GroupInfo info_;
};

/// Defined in each group's own translation unit.
template <class G>
const Group& group_of(std::string_view name);

}  // namespace warpmsm::core
