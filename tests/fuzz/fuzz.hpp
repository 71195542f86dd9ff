// Input may be refused with std::invalid_argument. Anything else that goes wrong is a finding.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>

namespace warpmsm::fuzz {

/// Each fuzzer defines this.
void try_input(std::span<const std::uint8_t> input);

inline void require(bool property) {
  if (!property) std::abort();
}

}  // namespace warpmsm::fuzz

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): one file a program.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    warpmsm::fuzz::try_input({data, size});
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch)
  }
  return 0;
}
