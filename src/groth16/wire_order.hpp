// An order of the wires in which each MSM reads a range, and no base of A or B is at infinity. In
// most circuits a third or more of them are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/elements.hpp"

namespace warpmsm::groth16 {

/// First come the wires that only A uses, then those of both, those of only B, and the rest.
struct WireOrder {
  /// Each list has a point for every wire.
  WireOrder(const io::Points& a, const io::Points& b);

  std::span<const std::uint32_t> of_a() const { return std::span(wires).first(end_of_a); }
  std::span<const std::uint32_t> of_b() const {
    return std::span(wires).subspan(start_of_b, end_of_b - start_of_b);
  }

  /// The wire at each place.
  std::vector<std::uint32_t> wires;
  std::size_t start_of_b;
  std::size_t end_of_a;
  std::size_t end_of_b;
};

}  // namespace warpmsm::groth16
