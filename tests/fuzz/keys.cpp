// The readers of keys and witnesses. The input is a letter for the reader and a section's name, on
// one line, and then the file.
#include <algorithm>
#include <string>

#include "fuzz.hpp"
#include "io/halo2_params.hpp"
#include "io/kzg_setup.hpp"
#include "io/snarkjs.hpp"
#include "warpmsm/io.hpp"

void warpmsm::fuzz::try_input(std::span<const std::uint8_t> input) {
  const auto line_end = std::ranges::find(input, '\n');
  if (line_end == input.begin() || line_end == input.end()) return;
  const std::string section(input.begin() + 1, line_end);
  const std::span file(line_end + 1, input.end());

  // A long file's start is checked first, and that check must pass whatever the reader takes.
  const auto check = [&](io::ExpectedSize expected_size, const auto& parse,
                         bool lies_in_file = true) {
    constexpr std::size_t kShortestStart = 12;
    bool is_start_good = false;
    try {
      const std::size_t start = std::min(file.size(), std::max(kShortestStart, file.size() / 2));
      io::check_start(expected_size, file.first(start), start);
      is_start_good = true;
    } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch)
    }
    const auto set = parse();
    const Bytes found = set.bytes();
    require(is_start_good);
    require(found.size() == set.size() * set.element_bytes() && found.size() <= file.size());
    require(!lies_in_file || (found.data() >= file.data() &&
                              found.data() + found.size() <= file.data() + file.size()));
  };
  if (input[0] == 'p') check(io::ptau_bytes, [&] { return io::parse_ptau(file, section); });
  if (input[0] == 'z') check(io::zkey_bytes, [&] { return io::parse_zkey(file, section); });
  if (input[0] == 'h')
    check(io::halo2_bytes, [&] { return io::parse_halo2_params(file, section); });
  if (input[0] == 'k')
    check(io::kzg_bytes, [&] { return io::parse_kzg_setup(file, section); }, false);
  if (input[0] == 'w') check(io::wtns_bytes, [&] { return io::parse_wtns(file); });
}
