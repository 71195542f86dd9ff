// The readers of .ptau, .zkey and .wtns. The input is a section's name on a line, and the file.
#include "io/snarkjs.hpp"

#include <algorithm>
#include <string>

#include "fuzz.hpp"

void warpmsm::fuzz::try_input(std::span<const std::uint8_t> input) {
  const auto line_end = std::ranges::find(input, '\n');
  if (input.end() - line_end < 2) return;
  const std::string section(input.begin(), line_end);
  const io::ByteSpan file(line_end + 1, input.end());

  const io::Elements found = file[0] == 'p'   ? io::ptau_section(file, section)
                             : file[0] == 'z' ? io::zkey_section(file, section)
                                              : io::wtns_values(file);
  require(found.bytes.size() % found.bytes_each == 0);
  require(found.bytes.begin() >= file.begin() && found.bytes.end() <= file.end());
}
