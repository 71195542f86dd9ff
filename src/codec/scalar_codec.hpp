// Reads encoded scalars, on the host or the device.
#pragma once

#include <cstdint>

#include "codec/formats.hpp"
#include "math/field/big_int.hpp"

namespace warpmsm::codec {

/// Up to 8 bytes of a machine integer, extended by its sign.
WARPMSM_INLINE std::uint64_t load_word(const std::uint8_t* bytes, ScalarFormat format) {
  const int count = format.bytes < 8 ? format.bytes : 8;
  std::uint64_t word = format.is_signed && bytes[count - 1] >= 0x80 ? ~std::uint64_t{0} : 0;
  for (int i = count - 1; i >= 0; --i) word = word << 8 | bytes[i];
  return word;
}

/// The scalar as a plain integer below r. `Fr` is the field of r.
template <class Fr>
WARPMSM_INLINE typename Fr::Int decode_scalar(const std::uint8_t* bytes, ScalarFormat format) {
  using Int = typename Fr::Int;
  constexpr Int order = Fr::M::kValue;
  if (format.narrow) {
    if (format.bytes == 0) return Int{1};
    std::uint64_t low = load_word(bytes, format);
    const bool negative = format.is_signed && bytes[format.bytes - 1] >= 0x80;
    std::uint64_t high = negative ? ~std::uint64_t{0} : 0;
    if (format.bytes > 8) high = load_word(bytes + 8, format);
    if (negative) {
      low = 0 - low;
      high = ~high + (low == 0 ? 1 : 0);
    }
    const auto magnitude = math::convert<Int>(math::BigInt<std::uint64_t, 2>{low, high});
    return negative ? order - magnitude : magnitude;
  }
  auto value = math::load<Int>(bytes);
  if (format.big_endian) value = math::reverse_bytes(value);
  value = math::reduce(value, order);
  return format.montgomery ? Fr::from_montgomery(value).to_integer() : value;
}

}  // namespace warpmsm::codec
