// Eight 64-bit words side by side, which are called lanes, and what the arithmetic needs of them.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>

namespace warpmsm::math {

inline constexpr int kLanes = 8;

template <class Item>
using Eight = std::array<Item, kLanes>;

/// The compiler supplies +, -, shifts and logic, on any processor. Never pass one by value: where
/// it travels would depend on whether the function was compiled for AVX-512.
using Vector [[gnu::vector_size(64)]] = std::uint64_t;
using SignedVector [[gnu::vector_size(64)]] = std::int64_t;

/// Thrown where lanes disagree at a branch. Their items must then be done again, one at a time.
struct LanesDiverged : std::exception {};

/// A truth value for each lane.
struct LaneMask {
  std::uint8_t bits = 0;

  void set(int lane, bool value) { bits |= static_cast<int>(value) << lane; }
  bool has(int lane) const { return (bits >> lane & 1) != 0; }
  LaneMask operator!() const { return {static_cast<std::uint8_t>(~bits)}; }
  friend LaneMask operator|(LaneMask a, LaneMask b) {
    return {static_cast<std::uint8_t>(a.bits | b.bits)};
  }
  friend LaneMask operator&(LaneMask a, LaneMask b) {
    return {static_cast<std::uint8_t>(a.bits & b.bits)};
  }
  friend bool in_any_lane(LaneMask mask) { return mask.bits != 0; }

  bool agreed_or_throw() const {
    if (bits != 0 && bits != 0xff) throw LanesDiverged{};
    return bits != 0;
  }
};

/// The rest, which IfmaLanes implements, and in the tests a portable model. Either also has
/// call<function>(arguments...), the only way into code that works on vectors.
template <class Lanes>
concept LaneSet = requires(Vector& out, const Vector& in, const Eight<const void*>& sources,
                           const Eight<void*>& places, std::size_t offset) {
  // Of the product of the factors' low 52 bits, these add the low or the high 52 bits to `out`.
  Lanes::add_low_product(out, in, in);
  Lanes::add_high_product(out, in, in);
  // These move two words for each lane, at an offset in bytes from that lane's address. Where lanes
  // share an address, the same one must be stored last at every offset.
  Lanes::gather(sources, offset, out, out);
  Lanes::scatter(places, offset, in, in);
  { Lanes::zeros(in) } -> std::same_as<LaneMask>;
};

}  // namespace warpmsm::math
