// The readers of keys and witnesses. The input is a letter for the reader and a section's name, on
// one line, and then the file.
#include <algorithm>
#include <string>

#include "fuzz.hpp"
#include "warpmsm/io.hpp"

void warpmsm::fuzz::try_input(std::span<const std::uint8_t> input) {
  const auto line_end = std::ranges::find(input, '\n');
  if (line_end == input.begin() || line_end == input.end()) return;
  const std::string section(input.begin() + 1, line_end);
  const std::span file(line_end + 1, input.end());

  const auto check = [&](const auto& set, bool lies_in_file = true) {
    const Bytes found = set.bytes();
    require(found.size() == set.size() * set.element_bytes() && found.size() <= file.size());
    require(!lies_in_file || (found.data() >= file.data() &&
                              found.data() + found.size() <= file.data() + file.size()));
  };
  if (input[0] == 'p') check(io::parse_ptau(file, section));
  if (input[0] == 'z') check(io::parse_zkey(file, section));
  if (input[0] == 'h') check(io::parse_halo2_params(file, section));
  if (input[0] == 'k') check(io::parse_kzg_setup(file, section), false);
  if (input[0] == 'w') check(io::parse_wtns(file));
}
