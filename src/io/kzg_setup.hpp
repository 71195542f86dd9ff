// An EIP-4844 trusted setup, as text or as JSON. Its points are compressed, and in hexadecimal.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/elements.hpp"

namespace warpmsm::io {

/// Decodes one section, after checking the shape of the whole file.
Points kzg_section(ByteSpan file, std::string_view section);

/// An ExpectedSize.
std::uint64_t kzg_bytes(ByteSpan start);

}  // namespace warpmsm::io
