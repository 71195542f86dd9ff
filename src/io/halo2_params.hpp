// halo2's KZG parameters on BN254: a little-endian k of four bytes, 2^k powers of tau and 2^k
// Lagrange points in G1, and then 1 and tau in G2. With SerdeFormat::RawBytes each point is as
// halo2curves holds it in memory, and with SerdeFormat::Processed it is compressed.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/elements.hpp"

namespace warpmsm::io {

Points halo2_section(ByteSpan file, std::string_view section);

/// An ExpectedSize.
std::uint64_t halo2_bytes(ByteSpan start);

}  // namespace warpmsm::io
