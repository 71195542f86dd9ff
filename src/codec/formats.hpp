// How points and scalars are laid out in the caller's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "math/groups/group_info.hpp"

namespace warpmsm::codec {

/// How a point format marks infinity, and the sign of the coordinate that compression leaves out.
enum class Flags : std::uint8_t {
  kNone,        // Infinity is all zero.
  kByte,        // A byte after y is 1 for infinity.
  kTopBit,      // The top bit of the first element is set for infinity.
  kZcash,       // The first byte's top three bits: compressed, infinity, sign.
  kGnark,       // The first byte's top two bits: 01 for infinity, or 1 and then the sign.
  kArkworks,    // The last element's top two bits, or an added byte's: sign, infinity.
  kSignBit,     // The top bit is the sign, and infinity is all zero.
  kSec1,        // An added byte: 0 for infinity, 2 plus the sign, or 4 if not compressed.
  kJacobian,    // Z follows y, and is zero for infinity. The point is (x / Z^2, y / Z^3).
  kProjective,  // The same for the point (x / Z, y / Z).
  kEdwards,     // No infinity. A compressed point is y, and its top bit is the sign.
};

/// The elements of x and then, unless compressed, those of y. The default is "raw".
struct PointFormat {
  bool compressed = false;
  bool montgomery = false;
  /// Elements lie in [0, 2p).
  bool unreduced = false;
  bool big_endian = false;
  /// With `big_endian`: only the bytes within each 64-bit word are.
  bool lowest_word_first = false;
  /// In Fp2, c1 comes before c0.
  bool c1_first = false;
  /// Zero bytes before each element.
  std::uint8_t padding = 0;
  Flags flags = Flags::kNone;
  /// The sign is set for an odd coordinate, and not for one that is larger than its negative.
  bool sign_is_parity = false;
  /// An added byte of flags comes before the elements, and not after them.
  bool flags_lead = false;
  /// For Flags::kArkworks: its two bits have changed places.
  bool swaps_flags = false;
  int bytes = 0;

  constexpr bool has_z() const { return flags == Flags::kJacobian || flags == Flags::kProjective; }

  bool operator==(const PointFormat&) const = default;
};

struct ScalarFormat {
  bool big_endian = false;
  bool montgomery = false;
  /// A machine integer of at most 16 bytes. With no bytes at all, every scalar is 1.
  bool narrow = false;
  bool is_signed = false;
  int bytes = 0;

  /// What a narrow scalar needs in two's complement; otherwise zero.
  constexpr int narrow_bits() const {
    if (!narrow) return 0;
    return bytes == 0 ? 2 : 8 * bytes + (is_signed ? 0 : 1);
  }

  constexpr bool is_plain() const { return !big_endian && !montgomery; }
  bool operator==(const ScalarFormat&) const = default;
};

/// For a plain sum of points.
inline constexpr ScalarFormat kOnes{.narrow = true};

/// Encoded elements in the caller's memory.
template <class Format>
struct View {
  const std::uint8_t* data = nullptr;
  std::size_t size = 0;  // Elements.
  Format format;
  std::size_t stride = format.bytes;
  /// The GPU whose memory this is, if not the host's.
  std::optional<int> gpu{};

  const std::uint8_t* operator[](std::size_t i) const { return data + i * stride; }
  View slice(std::size_t first, std::size_t count) const {
    return {(*this)[first], count, format, stride, gpu};
  }
};

using PointView = View<PointFormat>;
using ScalarView = View<ScalarFormat>;

/// From the least that is known of a point once it has passed, to the most.
enum class Validation : std::uint8_t {
  kNone,
  kOnCurve,
  kSubgroup,
  /// The points are known to lie in the subgroup, so only the curve's equation is checked.
  kKnownMembers,
};

/// Of two faults in one point, the earlier here is the one to report.
enum class PointFault : std::uint8_t {
  kNone,
  kBadPadding,
  kNotCompressed,
  kBadFlags,
  kBadInfinity,
  kOutOfRange,
  kOffCurve,
  kOutsideSubgroup,
};

// These throw std::invalid_argument for a name that is unknown or does not suit the group.
PointFormat point_format(const math::GroupInfo& group, std::string_view name);
ScalarFormat scalar_format(const math::GroupInfo& group, std::string_view name);
/// A machine integer of at most 8 bytes.
ScalarFormat index_format(std::string_view name);
Validation validation(std::string_view name);

struct NamedPointFormat {
  std::string_view name;
  PointFormat format;
};

/// Every format that suits the group. Several names may stand for one layout.
std::vector<NamedPointFormat> point_formats(const math::GroupInfo& group);

struct BadPoint : std::invalid_argument {
  BadPoint(std::size_t bad_index, PointFault bad_fault);

  std::size_t index;
  PointFault fault;
};

}  // namespace warpmsm::codec
