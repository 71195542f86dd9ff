#include "codec/formats.hpp"

#include <array>

#include "util/text.hpp"

namespace warpmsm::codec {
namespace {

constexpr auto kScalarFormats = std::to_array<util::Named<ScalarFormat>>({
    {"raw", {}},
    {"montgomery", {.montgomery = true}},
    {"big_endian", {.big_endian = true}},
    {"uint8", {.narrow = true, .bytes = 1}},
    {"uint16", {.narrow = true, .bytes = 2}},
    {"uint32", {.narrow = true, .bytes = 4}},
    {"uint64", {.narrow = true, .bytes = 8}},
    {"uint128", {.narrow = true, .bytes = 16}},
    {"int8", {.narrow = true, .is_signed = true, .bytes = 1}},
    {"int16", {.narrow = true, .is_signed = true, .bytes = 2}},
    {"int32", {.narrow = true, .is_signed = true, .bytes = 4}},
    {"int64", {.narrow = true, .is_signed = true, .bytes = 8}},
    {"int128", {.narrow = true, .is_signed = true, .bytes = 16}},
});

constexpr auto kValidations = std::to_array<util::Named<Validation>>({
    {"on_curve", Validation::kOnCurve},
    {"none", Validation::kNone},
    {"subgroup", Validation::kSubgroup},
});

std::string_view describe(PointFault fault) {
  switch (fault) {
    case PointFault::kBadPadding:
      return "has padding that is not zero";
    case PointFault::kNotCompressed:
      return "lacks the compression flag";
    case PointFault::kBadFlags:
      return "has flags that its format does not allow";
    case PointFault::kBadInfinity:
      return "has the infinity flag, but its other bits are not zero";
    case PointFault::kOutOfRange:
      return "has a coordinate out of range for the field's modulus";
    case PointFault::kOutsideSubgroup:
      return "is not in the prime-order subgroup";
    default:
      return "is not on the curve";
  }
}

}  // namespace

ScalarFormat scalar_format(const math::GroupInfo& group, std::string_view name) {
  ScalarFormat format = util::find_named(kScalarFormats, "scalar format", name).value;
  if (!format.narrow) format.bytes = group.scalar_bytes;
  return format;
}

ScalarFormat index_format(std::string_view name) {
  for (const auto& [known, format] : kScalarFormats) {
    if (known == name && format.narrow && format.bytes <= 8) return format;
  }
  util::refuse("indices have a format from uint8 to int64, not '", name, "'");
}

Validation validation(std::string_view name) {
  return util::find_named(kValidations, "validation", name).value;
}

BadPoint::BadPoint(std::size_t bad_index, PointFault bad_fault)
    : std::invalid_argument(
          util::concat("the point at index ", bad_index, " ", describe(bad_fault))),
      index(bad_index),
      fault(bad_fault) {}

}  // namespace warpmsm::codec
