// The lists of points in a KZG setup, and what its two syntaxes share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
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

/// The one fault that the start of a good file has too.
struct KzgEndsEarly : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

/// The numbers n and m, then n points of G1, m of G2 and, in newer files, n more of G1.
KzgLists read_kzg_text(std::string_view text);

/// Refuses a text with which no such setup begins. It may throw KzgEndsEarly for any other.
void check_kzg_text_start(std::string_view start);

/// An object with a list of strings for each section. Unless the text is whole, its end is a
/// KzgEndsEarly.
KzgLists read_kzg_json(std::string_view text, bool is_whole);

/// Refuses a text whose first `text_bytes` give far too few points for a setup. Endless white space
/// or nesting breaks no rule of either syntax.
void require_mostly_points(std::size_t text_bytes, std::size_t point_bytes);

std::string_view without_0x(std::string_view digits);

/// Each two digits are a byte, and so is one that is left over. False if they are not hexadecimal.
bool append_hex(std::string_view digits, std::vector<std::uint8_t>& bytes);

/// Powers of tau begin with the generator. A Lagrange basis does so only where tau is 1, and then
/// infinity follows.
bool are_powers(const std::vector<std::uint8_t>& g1_points);

}  // namespace warpmsm::io
