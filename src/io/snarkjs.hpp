// Finds the points and scalars in snarkjs's files, and copies none. A file that is cut or malformed
// gives a std::invalid_argument that names the section.
#pragma once

#include <string_view>

#include "io/elements.hpp"
#include "io/sections.hpp"

namespace warpmsm::io {

/// These two give points in the "montgomery" format.
Elements ptau_section(ByteSpan file, std::string_view section);
Elements zkey_section(ByteSpan file, std::string_view section);

/// Raw scalars, of no particular group.
Elements wtns_values(ByteSpan file);

}  // namespace warpmsm::io
