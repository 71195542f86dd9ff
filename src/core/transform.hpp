// What a number-theoretic transform is asked to do, and the constants that follow from that.
// plan/ntt_planner.hpp has the method.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/scalar_field.hpp"

namespace warpmsm::core {

/// The 2^log powers of a root of unity of that order.
struct Roots {
  int log;
  Element root;

  std::uint64_t size() const { return std::uint64_t{1} << log; }
};

/// Forward, it evaluates coefficients at coset * root^i.
struct Transform {
  bool is_inverse = false;
  bool from_natural_order = true;
  bool to_natural_order = true;
  Element coset{1};

  /// The levels change the order, so keeping it takes a permutation after them.
  bool permutes() const { return from_natural_order == to_natural_order; }
};

/// The caller's own whole rows, packed. They are plain or in Montgomery form, and stay so.
struct Rows {
  std::uint8_t* data;
  std::uint64_t count;
  bool are_on_gpu;
};

/// A list whose item i is `first` times each factors[k] for which bit k of i is set. Twiddles,
/// powers and a coset's scales are all such lists.
struct BitProducts {
  Element first{1};
  std::vector<Element> factors{};

  /// The 2^log powers of `base`, in either order.
  static BitProducts powers(const ScalarField& field, Element base, int log, bool in_natural_order);

  /// The twiddle of each block.
  static BitProducts twiddles(const ScalarField& field, const Roots& roots) {
    return powers(field, roots.root, roots.log > 0 ? roots.log - 1 : 0, false);
  }

  /// What multiplies the coefficient at each position: before the levels, or for an inverse after
  /// them and before any permutation. It has no factors if all are the same, and is nothing if they
  /// are 1.
  static std::optional<BitProducts> scales(const ScalarField& field, int log,
                                           const Transform& transform);

  std::uint64_t size() const { return std::uint64_t{1} << factors.size(); }

  /// Two short lists. Item i is the first's at i's low bits, times the second's at the rest.
  std::pair<BitProducts, BitProducts> halves() const;

  /// The operand of VectorOperation::kProductsByBits that gives each item times `multiplier`.
  std::vector<std::uint8_t> operand(const ScalarField& field,
                                    const Element& multiplier = {1}) const;
};

/// A view of such an operand, or of other raw scalars.
inline codec::ScalarView view_raw(const ScalarField& field, std::span<const std::uint8_t> bytes) {
  return {bytes.data(), bytes.size() / field.constants().bytes, field.raw_format()};
}

/// The format in which a transform leaves input of this format. It is linear, so Montgomery forms
/// need no conversion.
inline codec::ScalarFormat format_after_transform(const ScalarField& field,
                                                  codec::ScalarFormat input) {
  return {.montgomery = input.montgomery, .bytes = field.constants().bytes};
}

/// The levels of a transform over points, from natural to bit-reversed order, in place.
///
/// Every level has the same shape, so that its products are one list. Point i of the first half is
/// u, point i of the second half is v, and their butterfly goes to places 2i and 2i + 1. So the
/// rows come interleaved, and leave end to end.
struct PointLevels {
  /// Raw points of the subgroup, on the host.
  std::uint8_t* points;
  std::uint64_t count;
  int levels;
  /// At level l, butterfly i takes number i mod 2^l of these. They are raw, and on the host.
  codec::ScalarView twiddles;
};

}  // namespace warpmsm::core
