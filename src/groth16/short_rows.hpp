// The matrices A and B as rows that are all short, so that threads which take a row each have even
// shares. A row may hold a million terms. Each run of its terms then becomes a row of an earlier
// round, whose sum is a further wire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "io/snarkjs.hpp"

namespace warpmsm::groth16 {

inline constexpr std::uint32_t kLongestRow = 32;

/// Wires and terms then still have 32-bit indices, with those that are added.
inline constexpr std::uint64_t kMostWiresOrTerms = std::uint64_t{1} << 31;

struct ShortRows {
  /// In place of a term's index, for a coefficient of 1.
  static constexpr std::uint32_t kOne = ~0U;

  /// `wires` gives the wire at each place of the vector that the rows multiply. Sums are appended
  /// to it, round by round. The last round has the `domain` rows of A, and then those of B.
  ShortRows(std::span<const io::MatrixTerm> terms, std::size_t domain,
            std::span<const std::uint32_t> wires);

  std::size_t size() const { return starts.size() - 1; }

  /// Row i has the entries from starts[i] to starts[i + 1].
  std::vector<std::uint32_t> starts{0};
  /// Each entry's place in the vector, and the term that has its coefficient.
  std::vector<std::uint32_t> columns;
  std::vector<std::uint32_t> sources;
  /// How many rows each round has.
  std::vector<std::size_t> rounds;
};

}  // namespace warpmsm::groth16
