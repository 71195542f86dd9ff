// Finds the points and scalars in snarkjs's files, and copies none. A file that is cut or malformed
// gives a std::invalid_argument that names the section.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/elements.hpp"

namespace warpmsm::io {

Points ptau_section(ByteSpan file, std::string_view section);
Points zkey_section(ByteSpan file, std::string_view section);
Witness wtns_values(ByteSpan file);

// Each is an ExpectedSize.
std::uint64_t ptau_bytes(ByteSpan start);
std::uint64_t zkey_bytes(ByteSpan start);
std::uint64_t wtns_bytes(ByteSpan start);

}  // namespace warpmsm::io
