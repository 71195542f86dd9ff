// Turns encoded points into affine points and back, on the host or the device.
#pragma once

#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "codec/point_layout.hpp"
#include "math/curve/affine.hpp"
#include "math/curve/batch_inversion.hpp"
#include "math/curve/equation.hpp"
#include "math/field/fp2.hpp"

namespace warpmsm::codec {

/// The points of group G, over the implementation Fp of its prime field.
template <class G, class Fp>
class PointCodec {
  using M = typename Fp::M;
  using Int = typename Fp::Int;
  using Layout = PointLayout<M, G::kDegree>;

 public:
  using F = math::Coordinate<G, Fp>;
  using Affine = math::AffinePoint<G, F>;

  /// Writes 1 / Z of each point that has a Z, with one inversion for all. `inverses` is anything
  /// that can be indexed.
  template <class Array>
  static WARPMSM_INLINE void invert_zs(const std::uint8_t* first, std::size_t stride,
                                       std::size_t count, Array inverses) {
    math::convert_batch<math::ToInverse<F>>(Zs{first, stride}, count, inverses);
  }

  /// For a point on its own.
  static PointFault decode(const std::uint8_t* bytes, PointFormat format, Validation validation,
                           Affine& point) {
    F z_inverse{};
    if (format.has_z()) invert_zs(bytes, 0, 1, &z_inverse);
    return decode(bytes, format, validation, &z_inverse, point);
  }

  /// Without validation the only faults are those that leave no point to return. The subgroup is
  /// the caller's to check. Only a point with a Z reads `z_inverse`.
  static WARPMSM_INLINE PointFault decode(const std::uint8_t* bytes, PointFormat format,
                                          Validation validation, const F* z_inverse,
                                          Affine& point) {
    const Reading reading = read(bytes, format, z_inverse, point);
    if (!reading.is_finite || (validation == Validation::kNone && !format.compressed)) {
      return reading.fault;
    }
    if (!reading.is_in_range) return PointFault::kOutOfRange;
    if (!math::complete_and_check<G>(point, format.compressed)) return PointFault::kOffCurve;
    return take_sign(point, format, reading.sign) ? PointFault::kNone : PointFault::kBadFlags;
  }

  /// What the bytes say of a point, besides its coordinates.
  struct Reading {
    PointFault fault;
    /// This is false after a fault too.
    bool is_finite = false;
    bool is_in_range = true;
    bool sign = false;
  };

  /// The first step of decoding, which sets the coordinates that the bytes hold.
  static WARPMSM_INLINE Reading read(const std::uint8_t* bytes, PointFormat format,
                                     const F* z_inverse, Affine& point) {
#ifndef __CUDA_ARCH__
    if (copy_if_ordinary(bytes, format, point)) return {PointFault::kNone, true};
#endif
    point = {};
    Layout layout;
    const PointFault fault = layout.read(bytes, format);
    if (fault != PointFault::kNone || layout.infinite) return {fault};

    bool all_in_range = true;
    WARPMSM_NO_UNROLL
    for (int i = 0; i < 2 * G::kDegree; ++i) {
      constexpr Int p = M::kValue;
      const Int& value = layout.elements[i];
      all_in_range = all_in_range && (value < p || (format.unreduced && value - p < p));
      element(point, i) =
          format.montgomery ? Fp::from_montgomery(math::reduce(value, p)) : Fp::from_integer(value);
    }
    if (math::IsEdwards<G> && format.compressed) point.y = point.x;
    if (!math::IsEdwards<G> && format.has_z()) {
      const bool is_jacobian = format.flags == Flags::kJacobian;
      const F scale = is_jacobian ? square(*z_inverse) : *z_inverse;
      point = {point.x * scale, point.y * (is_jacobian ? scale * *z_inverse : scale)};
    }
    return {fault, true, all_in_range, layout.sign};
  }

  /// The last step, which gives a compressed point's root its sign. It returns false if neither
  /// root has that sign, as when the root is zero.
  static WARPMSM_INLINE bool take_sign(Affine& point, PointFormat format, bool sign) {
    F& root = math::IsEdwards<G> ? point.x : point.y;
    if (!format.compressed || sign_of(root, format) == sign) return true;
    root = -root;
    return !deciding_part(root, format).is_zero();
  }

  /// `format.bytes` must be set.
  static void encode(const Affine& point, PointFormat format, std::uint8_t* bytes) {
    Layout layout;
    if constexpr (!math::IsEdwards<G>) layout.infinite = point.is_identity();
    for (int i = 0; i < 2 * G::kDegree; ++i) {
      const Fp& value = element(point, i);
      layout.elements[i] = format.montgomery ? montgomery_form(value) : value.to_integer();
    }
    write(layout, format, bytes);
  }

  /// Gives what decoding without validation and then encoding would, if the point's integers need
  /// only be moved. Otherwise it writes nothing, and returns false.
  static bool transcribe(const std::uint8_t* from, PointFormat from_format, PointFormat format,
                         std::uint8_t* bytes) {
    if (from_format.compressed || from_format.montgomery || format.montgomery) return false;
    Layout layout;
    if (layout.read(from, from_format) != PointFault::kNone || layout.infinite) return false;
    for (const Int& value : layout.elements) {
      if (value[kTop] == 0 || value[kTop] >= M::kValue[kTop]) return false;
    }
    write(layout, format, bytes);
    return true;
  }

  static constexpr PointFormat kRaw{.bytes = 2 * G::kDegree * sizeof(Int)};

  static std::vector<std::uint8_t> raw(const Affine& point) {
    std::vector<std::uint8_t> bytes(kRaw.bytes);
    encode(point, kRaw, bytes.data());
    return bytes;
  }

 private:
  static constexpr int kTop = Int::kWords - 1;

  static Int montgomery_form(const Fp& value) {
    if constexpr (requires { value.to_montgomery(); }) {
      return value.to_montgomery();
    } else {
      return (value * Fp::template constant<M::kR>()).to_integer();
    }
  }

  /// From a layout that holds both coordinates, and no sign yet.
  static void write(Layout& layout, PointFormat format, std::uint8_t* bytes) {
    Int* const y = layout.elements + G::kDegree;
    if (math::IsEdwards<G> && format.compressed) std::swap(layout.elements[0], *y);
    // arkworks writes the sign even beside y itself.
    const bool has_sign = format.compressed || format.flags == Flags::kArkworks;
    assert(!has_sign || !format.montgomery);
    layout.sign = has_sign && sign_of_part(deciding_part(y[0], y[G::kDegree - 1], format), format);
    std::move(layout).write(bytes, format);
  }

  struct Zs {
    WARPMSM_INLINE F operator[](std::size_t i) const {
      constexpr Int p = M::kValue;
      F z;
      for (int part = 0; part < G::kDegree; ++part) {
        const std::uint8_t* bytes = first + i * stride + (2 * G::kDegree + part) * sizeof(Int);
        math::part(z, part) = Fp::from_montgomery(math::reduce(math::load<Int>(bytes), p));
      }
      return z;
    }

    const std::uint8_t* first;
    std::size_t stride;
  };

  /// Provers hold points in Montgomery form, as the host does, so most need only a copy, in a
  /// quarter of the time. A top word strictly between zero and p's shows that an element is in
  /// range, carries no flag, and is no part of the identity.
  static bool copy_if_ordinary(const std::uint8_t* bytes, PointFormat format, Affine& point) {
    if (!format.montgomery || format.has_z()) return false;
    assert(!format.compressed && !format.big_endian && !format.c1_first && format.padding == 0);
    WARPMSM_UNROLL
    for (int i = 0; i < 2 * G::kDegree; ++i, bytes += sizeof(Int)) {
      const Int value = math::load<Int>(bytes);
      if (value[kTop] == 0 || value[kTop] >= M::kValue[kTop]) return false;
      element(point, i) = Fp::from_montgomery(value);
    }
    return format.flags != Flags::kByte || *bytes == 0;
  }

  template <class Point>
  static WARPMSM_INLINE auto& element(Point& point, int i) {
    return math::part(i < G::kDegree ? point.x : point.y, i % G::kDegree);
  }

  /// In Fp2, parity is that of c0. Which is larger goes by c1, unless that is zero.
  template <class Part>
  static WARPMSM_INLINE Part deciding_part(const Part& c0, const Part& top, PointFormat format) {
    return format.sign_is_parity || top.is_zero() ? c0 : top;
  }

  static WARPMSM_INLINE Fp deciding_part(const F& y, PointFormat format) {
    return deciding_part(math::part(y, 0), math::part(y, G::kDegree - 1), format);
  }

  static WARPMSM_INLINE bool sign_of(const F& y, PointFormat format) {
    return sign_of_part(deciding_part(y, format).to_integer(), format);
  }

  static WARPMSM_INLINE bool sign_of_part(const Int& value, PointFormat format) {
    constexpr Int half = M::kHalf;
    return format.sign_is_parity ? (value[0] & 1) != 0 : half < value;
  }
};

}  // namespace warpmsm::codec
