// The lists of points in a KZG setup, and what its two syntaxes share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace warpmsm::io {

inline constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";

inline constexpr std::size_t kKzgG1Bytes = 48;
inline constexpr std::size_t kKzgG2Bytes = 96;

/// Compressed points, end to end. It has no value if the file lacks the list.
using KzgList = std::optional<std::vector<std::uint8_t>>;

struct KzgLists {
  KzgList g1_lagrange;
  KzgList g2_monomial;
  KzgList g1_monomial;
};

/// The numbers n and m, then n points of G1, m of G2 and, in newer files, n more of G1.
KzgLists read_kzg_text(std::string_view text);

/// Refuses a text with which no such setup begins.
void check_kzg_text_start(std::string_view start);

/// An object with a list of strings for each section.
KzgLists read_kzg_json(std::string_view text);

std::string_view without_0x(std::string_view digits);

/// Takes an even number of digits. False if they are not hexadecimal.
bool append_hex(std::string_view digits, std::vector<std::uint8_t>& bytes);

/// Powers of tau begin with the generator. A Lagrange basis does so only where tau is 1, and then
/// infinity follows.
bool are_powers(const std::vector<std::uint8_t>& g1_points);

}  // namespace warpmsm::io
