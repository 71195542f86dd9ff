// How points and scalars are laid out in the caller's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace warpmsm::core {

/// How resident bases and their sums are held. See math/weierstrass.hpp and math/edwards.hpp.
enum class Form : std::uint8_t { kWeierstrass, kEdwards };

/// What code without a curve type needs to know about a group.
struct GroupInfo {
  std::string_view name;
  int coordinate_bytes;
  int coordinate_spare_bits;
  int scalar_bytes;
  int scalar_bits;
  std::span<const std::uint32_t> order;  // r
  bool has_edwards_form;

  std::size_t raw_point_bytes() const { return std::size_t{2} * coordinate_bytes; }
  std::size_t sum_bytes() const { return std::size_t{4} * coordinate_bytes; }
  std::size_t stored_bytes(Form form) const {
    return std::size_t{form == Form::kEdwards ? 3U : 2U} * coordinate_bytes;
  }
};

struct PointFormat {
  /// x alone, big-endian, under Zcash's three flag bits. Otherwise x then y, little-endian, and
  /// all zero for the identity.
  bool compressed = false;
  bool montgomery = false;
  int stride = 0;
};

struct ScalarFormat {
  bool big_endian = false;
  bool montgomery = false;
  int stride = 0;
};

/// Encoded elements in the caller's memory.
template <class Format>
struct View {
  const std::uint8_t* data = nullptr;
  std::size_t size = 0;  // Elements.
  Format format;

  const std::uint8_t* operator[](std::size_t i) const { return data + i * format.stride; }
  std::size_t bytes() const { return size * format.stride; }
  View slice(std::size_t first, std::size_t count) const { return {(*this)[first], count, format}; }
};

using PointView = View<PointFormat>;
using ScalarView = View<ScalarFormat>;

enum class Validation : std::uint8_t { kNone, kOnCurve };

enum class PointFault : std::uint8_t {
  kNone,
  kOutOfRange,
  kOffCurve,
  kNotCompressed,
  kBadInfinity
};

// These throw std::invalid_argument for a name that is unknown or does not suit the group.
PointFormat point_format(const GroupInfo& group, std::string_view name);
ScalarFormat scalar_format(const GroupInfo& group, std::string_view name);
Validation validation(std::string_view name);

[[noreturn]] void refuse_point(std::size_t index, PointFault fault);

}  // namespace warpmsm::core
