// Turns encoded points and scalars into field elements and back, on the host or the device.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "core/formats.hpp"
#include "math/affine.hpp"
#include "math/powers.hpp"

namespace warpmsm::core {

/// The top three bits of a compressed point.
inline constexpr std::uint32_t kCompressedFlag = 1U << 31;
inline constexpr std::uint32_t kInfinityFlag = 1U << 30;
inline constexpr std::uint32_t kLargerFlag = 1U << 29;

/// The scalar as a plain integer below r. `Fr` is the field of r.
template <class Fr>
WARPMSM_INLINE typename Fr::Int decode_scalar(const std::uint8_t* bytes, ScalarFormat format) {
  constexpr typename Fr::Int order = Fr::M::kValue;
  auto value = math::load<typename Fr::Int>(bytes);
  if (format.big_endian) value = math::reverse_bytes(value);
  value = math::reduce(value, order);
  return format.montgomery ? Fr::from_montgomery(value).to_integer() : value;
}

/// The points of group G, over the implementation F of its base field.
template <class G, class F>
class PointCodec {
  using Int = typename F::Int;
  using Affine = math::Affine<F>;

 public:
  /// Without validation the only faults are those that leave no point to return.
  static WARPMSM_INLINE PointFault decode(const std::uint8_t* bytes, PointFormat format,
                                          Validation validation, Affine& point) {
    point = {};
    if (format.compressed) return decompress(math::reverse_bytes(math::load<Int>(bytes)), point);

    const Int x = math::load<Int>(bytes);
    const Int y = math::load<Int>(bytes + sizeof(Int));
    point = {element(x, format), element(y, format)};
    if (validation == Validation::kNone) return PointFault::kNone;
    if (!in_range(x) || !in_range(y)) return PointFault::kOutOfRange;
    return point.is_identity() || on_curve(point) ? PointFault::kNone : PointFault::kOffCurve;
  }

  static void encode(const Affine& point, PointFormat format, std::uint8_t* bytes) {
    if (format.compressed) {
      Int x = point.x.to_integer();
      x[Int::kWords - 1] |= kCompressedFlag | (point.is_identity() ? kInfinityFlag : 0) |
                            (is_larger(point.y) ? kLargerFlag : 0);
      store(math::reverse_bytes(x), bytes);
    } else {
      store(integer(point.x, format), bytes);
      store(integer(point.y, format), bytes + sizeof(Int));
    }
  }

  static std::vector<std::uint8_t> raw(const Affine& point) {
    std::vector<std::uint8_t> bytes(2 * sizeof(Int));
    encode(point, PointFormat{}, bytes.data());
    return bytes;
  }

 private:
  static WARPMSM_INLINE PointFault decompress(Int x, Affine& point) {
    const std::uint32_t flags =
        x[Int::kWords - 1] & (kCompressedFlag | kInfinityFlag | kLargerFlag);
    x[Int::kWords - 1] ^= flags;
    if ((flags & kCompressedFlag) == 0) return PointFault::kNotCompressed;
    if ((flags & kInfinityFlag) != 0) {
      const bool clean = (flags & kLargerFlag) == 0 && x.is_zero();
      return clean ? PointFault::kNone : PointFault::kBadInfinity;
    }
    if (!in_range(x)) return PointFault::kOutOfRange;

    point.x = F::from_integer(x);
    point.y = math::square_root_candidate(y_squared(point.x));
    if (is_larger(point.y) != ((flags & kLargerFlag) != 0)) point.y = -point.y;
    return on_curve(point) ? PointFault::kNone : PointFault::kOffCurve;
  }

  static WARPMSM_INLINE F element(const Int& value, PointFormat format) {
    constexpr Int p = F::M::kValue;
    return format.montgomery ? F::from_montgomery(math::reduce(value, p)) : F::from_integer(value);
  }

  static Int integer(const F& value, PointFormat format) {
    return (format.montgomery ? value * F::from_integer(F::M::kR) : value).to_integer();
  }

  static void store(const Int& value, std::uint8_t* bytes) {
    std::memcpy(bytes, &value, sizeof value);
  }

  static WARPMSM_INLINE bool in_range(const Int& value) {
    constexpr Int p = F::M::kValue;
    return value < p;
  }

  static WARPMSM_INLINE bool is_larger(const F& y) {
    constexpr Int half = F::M::kHalf;
    return half < y.to_integer();
  }

  static WARPMSM_INLINE F y_squared(const F& x) {
    return compact_product(compact_product(x, x), x) + math::curve_constant<G, F>();
  }

  static WARPMSM_INLINE bool on_curve(const Affine& point) {
    return compact_product(point.y, point.y) == y_squared(point.x);
  }
};

}  // namespace warpmsm::core
