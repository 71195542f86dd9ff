// Finds the points and scalars in snarkjs's files, and copies none of them. A file that is cut or
// malformed gives a std::invalid_argument that names the section.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "codec/formats.hpp"
#include "io/elements.hpp"

namespace warpmsm::io {

/// One entry of the matrix A or B.
struct MatrixTerm {
  std::uint32_t matrix;  // 0 for A, and 1 for B.
  std::uint32_t row;
  std::uint32_t wire;
};

/// What a prover needs of a Groth16 key. Each list of points has the length that the header gives.
struct Groth16Key {
  Points a, b2, c, h, ic, alpha_g1, beta_g2, gamma_g2, delta_g1, delta_g2;
  /// Each has its row below the length of `h`, a power of two, and its wire below that of `a`.
  std::vector<MatrixTerm> terms{};
  /// One for each term, below r. The file has them in Montgomery form twice over.
  codec::ScalarView coefficients{};
};

Groth16Key groth16_key(ByteSpan file);

Points ptau_section(ByteSpan file, std::string_view section);
Points zkey_section(ByteSpan file, std::string_view section);
Witness wtns_values(ByteSpan file);

// Each is an ExpectedSize.
std::uint64_t ptau_bytes(ByteSpan start);
std::uint64_t zkey_bytes(ByteSpan start);
std::uint64_t wtns_bytes(ByteSpan start);

}  // namespace warpmsm::io
