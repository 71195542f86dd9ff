// The text form of an EIP-4844 trusted setup, one item a line: the number n of G1 points, the
// number m of G2 points, n G1 points in the Lagrange basis, m G2 points and, in newer files, n G1
// points in the monomial basis. Points are compressed, in hexadecimal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace warpmsm::io {

inline constexpr std::size_t kKzgPointBytes = 48;

/// The bytes of one G1 section, after checking the shape of the whole file.
std::vector<std::uint8_t> read_kzg_section(const std::filesystem::path& path,
                                           std::string_view section);

}  // namespace warpmsm::io
