// A point's bytes as integers and flags, and back. Nothing here is field arithmetic.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "codec/formats.hpp"
#include "math/field/modulus.hpp"

namespace warpmsm::codec {

/// M is the modulus of Fp.
template <class M, int kDegree>
class PointLayout {
  using Int = typename M::Int;

 public:
  /// Those of x and then those of y, each from c0 up.
  Int elements[2 * kDegree]{};
  bool infinite = false;
  /// That of the coordinate which compression leaves out.
  bool sign = false;

  WARPMSM_INLINE PointFault read(const std::uint8_t* bytes, PointFormat format) {
    const std::uint8_t* const added = bytes + place_of_added_byte(format);
    bytes += format.flags_lead ? 1 : 0;
    std::uint8_t padding = 0;
    WARPMSM_NO_UNROLL
    for (int i = 0; i < element_count(format); ++i, bytes += sizeof(Int)) {
      for (int j = 0; j < format.padding; ++j) padding |= *bytes++;
      elements[place(i, format)] = reordered(math::load<Int>(bytes), format);
    }
    return padding != 0 ? PointFault::kBadPadding : read_flags(added, format);
  }

  void write(std::uint8_t* bytes, PointFormat format) && {
    std::fill_n(bytes, format.bytes, 0);
    write_flags(bytes + place_of_added_byte(format), format);
    bytes += format.flags_lead ? 1 : 0;
    for (int i = 0; i < element_count(format); ++i, bytes += sizeof(Int)) {
      bytes += format.padding;
      const Int ordered = reordered(elements[place(i, format)], format);
      std::memcpy(bytes, &ordered, sizeof ordered);
    }
  }

 private:
  static constexpr std::uint32_t kFirstBit = 0x80;
  static constexpr std::uint32_t kInfinityBit = 0x40;
  static constexpr std::uint32_t kThirdBit = 0x20;
  static constexpr std::uint32_t kSec1Compressed = 2;
  static constexpr std::uint32_t kSec1Uncompressed = 4;
  static constexpr bool kArkworksAddsByte = M::kSpareBits < 2;

  static WARPMSM_INLINE int element_count(PointFormat format) {
    return format.compressed ? kDegree : 2 * kDegree;
  }

  /// Turns an element's bytes into its value, and back.
  static WARPMSM_INLINE Int reordered(const Int& value, PointFormat format) {
    if (!format.big_endian) return value;
    const Int reversed = math::reverse_bytes(value);
    if (!format.lowest_word_first) return reversed;
    Int result;
    WARPMSM_UNROLL
    for (int i = 0; i < Int::kWords; ++i) result[i] = reversed[(Int::kWords - 1 - i) ^ 1];
    return result;
  }

  static WARPMSM_INLINE int place(int i, PointFormat format) {
    return kDegree == 2 && format.c1_first ? i ^ 1 : i;
  }

  /// The element that has Zcash's flags. Reversing the bytes takes it to the end.
  static WARPMSM_INLINE int zcash_flagged(PointFormat format) {
    return place(format.big_endian ? 0 : kDegree - 1, format);
  }

  static WARPMSM_INLINE std::size_t place_of_added_byte(PointFormat format) {
    return format.flags_lead ? 0 : element_count(format) * (format.padding + sizeof(Int));
  }

  /// Removes the bits of `mask` from an element's top byte, and returns them.
  WARPMSM_INLINE std::uint32_t take_bits(int element, std::uint32_t mask) {
    const std::uint32_t bits = elements[element][Int::kWords - 1] >> 24 & mask;
    elements[element][Int::kWords - 1] ^= bits << 24;
    return bits;
  }

  void set_bits(int element, std::uint32_t bits) {
    elements[element][Int::kWords - 1] |= bits << 24;
  }

  WARPMSM_INLINE bool all_zero() const {
    bool zero = true;
    for (const Int& element : elements) zero = zero && element.is_zero();
    return zero;
  }

  WARPMSM_INLINE PointFault read_flags(const std::uint8_t* added, PointFormat format) {
    std::uint32_t bits = 0;
    switch (format.flags) {
      case Flags::kNone:
        infinite = all_zero();
        return PointFault::kNone;
      case Flags::kSignBit:
        infinite = all_zero();
        [[fallthrough]];
      case Flags::kEdwards:
        sign = format.compressed && take_bits(0, kFirstBit) != 0;
        return PointFault::kNone;
      case Flags::kByte:
        infinite = *added != 0;
        return *added > 1 ? PointFault::kBadFlags : PointFault::kNone;
      case Flags::kTopBit:
        infinite = take_bits(0, kFirstBit) != 0;
        return PointFault::kNone;
      case Flags::kJacobian:
      case Flags::kProjective:
        return read_z(added);
      case Flags::kZcash:
        bits = take_bits(zcash_flagged(format), kFirstBit | kInfinityBit | kThirdBit);
        if (format.compressed && (bits & kFirstBit) == 0) return PointFault::kNotCompressed;
        if (!format.compressed && (bits & ~kInfinityBit) != 0) return PointFault::kBadFlags;
        return set_flags((bits & kInfinityBit) != 0, (bits & kThirdBit) != 0);
      case Flags::kGnark:
        bits = take_bits(place(0, format), kFirstBit | kInfinityBit);
        if (bits == 0) return PointFault::kNotCompressed;
        return set_flags(bits == kInfinityBit, bits == (kFirstBit | kInfinityBit));
      case Flags::kArkworks:
        bits = kArkworksAddsByte ? *added
                                 : take_bits(element_count(format) - 1, kFirstBit | kInfinityBit);
        if ((bits & ~(kFirstBit | kInfinityBit)) != 0) return PointFault::kBadFlags;
        if (format.swaps_flags)
          return set_flags((bits & kFirstBit) != 0, (bits & kInfinityBit) != 0);
        // arkworks 0.3 writes infinity with y = 1.
        if ((bits & kInfinityBit) != 0 && elements[kDegree] == Int{1}) elements[kDegree] = {};
        return set_flags((bits & kInfinityBit) != 0, (bits & kFirstBit) != 0);
      case Flags::kSec1:
        sign = (*added & 1) != 0;
        if (*added != 0 && *added != sec1_byte(format)) return PointFault::kBadFlags;
        return set_flags(*added == 0, sign);
    }
    return PointFault::kBadFlags;
  }

  WARPMSM_INLINE PointFault read_z(const std::uint8_t* z) {
    constexpr Int p = M::kValue;
    infinite = true;
    for (int i = 0; i < kDegree; ++i) {
      const Int part = math::load<Int>(z + i * sizeof(Int));
      if (!(part < p)) return PointFault::kOutOfRange;
      infinite = infinite && part.is_zero();
    }
    return PointFault::kNone;
  }

  /// For a format whose infinity has nothing else set.
  WARPMSM_INLINE PointFault set_flags(bool is_infinite, bool has_sign) {
    infinite = is_infinite;
    sign = has_sign;
    return infinite && (sign || !all_zero()) ? PointFault::kBadInfinity : PointFault::kNone;
  }

  WARPMSM_INLINE std::uint32_t sec1_byte(PointFormat format) const {
    return format.compressed ? kSec1Compressed + (sign ? 1 : 0) : kSec1Uncompressed;
  }

  void write_flags(std::uint8_t* added, PointFormat format) {
    const auto when = [](bool is_set, std::uint32_t bits) { return is_set ? bits : 0; };
    const std::uint32_t infinity = when(infinite, kInfinityBit);
    switch (format.flags) {
      case Flags::kNone:
        break;
      case Flags::kSignBit:
      case Flags::kEdwards:
        set_bits(0, when(format.compressed && sign, kFirstBit));
        break;
      case Flags::kByte:
        *added = when(infinite, 1);
        break;
      case Flags::kTopBit:
        set_bits(0, when(infinite, kFirstBit));
        break;
      case Flags::kJacobian:
      case Flags::kProjective:
        if (const Int one = M::kR; !infinite) std::memcpy(added, &one, sizeof one);
        // Complete formulas need infinity as (0, 1, 0).
        if (infinite && format.flags == Flags::kProjective) elements[kDegree] = M::kR;
        break;
      case Flags::kZcash:
        set_bits(zcash_flagged(format),
                 infinity | when(format.compressed, kFirstBit | when(sign, kThirdBit)));
        break;
      case Flags::kGnark:
        set_bits(place(0, format), infinite ? infinity : kFirstBit | when(sign, kInfinityBit));
        break;
      case Flags::kArkworks: {
        const std::uint32_t bits = format.swaps_flags
                                       ? when(infinite, kFirstBit) | when(sign, kInfinityBit)
                                       : infinity | when(sign, kFirstBit);
        if constexpr (kArkworksAddsByte) {
          *added = bits;
        } else {
          set_bits(element_count(format) - 1, bits);
        }
        break;
      }
      case Flags::kSec1:
        *added = when(!infinite, sec1_byte(format));
        break;
    }
  }
};

}  // namespace warpmsm::codec
