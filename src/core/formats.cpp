#include "core/formats.hpp"

#include <array>

#include "core/text.hpp"

namespace warpmsm::core {
namespace {

template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

constexpr auto kPointFormats = std::to_array<Named<PointFormat>>({
    {"raw", {}},
    {"montgomery", {.montgomery = true}},
    {"zcash_compressed", {.compressed = true}},
});

constexpr auto kScalarFormats = std::to_array<Named<ScalarFormat>>({
    {"raw", {}},
    {"montgomery", {.montgomery = true}},
    {"big_endian", {.big_endian = true}},
});

constexpr auto kValidations = std::to_array<Named<Validation>>({
    {"on_curve", Validation::kOnCurve},
    {"none", Validation::kNone},
});

std::string_view describe(PointFault fault) {
  switch (fault) {
    case PointFault::kOutOfRange:
      return "has a coordinate out of range: it is not below the field's modulus";
    case PointFault::kNotCompressed:
      return "lacks the compression flag";
    case PointFault::kBadInfinity:
      return "has the infinity flag, but its other bits are not zero";
    default:
      return "is not on the curve";
  }
}

}  // namespace

PointFormat point_format(const GroupInfo& group, std::string_view name) {
  PointFormat format = find_named(kPointFormats, "point format", name).value;
  if (format.compressed && group.coordinate_spare_bits < 3) {
    refuse("the point format '", name, "' needs 3 spare bits for its flags, and ", group.name,
           " has ", group.coordinate_spare_bits);
  }
  format.stride = group.coordinate_bytes * (format.compressed ? 1 : 2);
  return format;
}

ScalarFormat scalar_format(const GroupInfo& group, std::string_view name) {
  ScalarFormat format = find_named(kScalarFormats, "scalar format", name).value;
  format.stride = group.scalar_bytes;
  return format;
}

Validation validation(std::string_view name) {
  return find_named(kValidations, "validation", name).value;
}

void refuse_point(std::size_t index, PointFault fault) {
  refuse("the point at index ", index, " ", describe(fault));
}

}  // namespace warpmsm::core
