// The text form of an EIP-4844 trusted setup, one item a line: the number n of G1 points, the
// number m of G2 points, n G1 points in the Lagrange basis, m G2 points and, in newer files, n G1
// points in the monomial basis. Points are compressed, in hexadecimal.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "io/elements.hpp"

namespace warpmsm::io {

/// Decodes one section into `bytes`, after checking the shape of the whole file.
Elements read_kzg_section(const std::filesystem::path& path, std::string_view section,
                          std::vector<std::uint8_t>& bytes);

}  // namespace warpmsm::io
