// Brings a whole file, or all that comes down a pipe, into memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <span>

namespace warpmsm::io {

using ByteSpan = std::span<const std::uint8_t>;

struct Contents {
  ByteSpan bytes;
  /// Null for the caller's own memory.
  std::shared_ptr<const void> owner{};
};

/// Gives the size that a file with that start should have, or kAnySize if the start does not tell.
/// It refuses a start that no good file has.
using ExpectedSize = std::uint64_t (*)(ByteSpan start);
inline constexpr std::uint64_t kAnySize = std::numeric_limits<std::uint64_t>::max();

/// Refuses a file that begins wrongly, or that has `size` bytes or more and so runs far past its
/// end. Whoever copies a file calls this after the first 64 KiB and then each time that the copy
/// has doubled, so that an endless or a huge file is not read.
void check_start(ExpectedSize expected_size, ByteSpan start, std::uint64_t size);

/// Later changes to the file do not reach the copy.
Contents copy_file(const std::filesystem::path& path, ExpectedSize expected_size);

/// Maps an ordinary file, which must then not change, and copies any other.
Contents map_file(const std::filesystem::path& path, ExpectedSize expected_size);

}  // namespace warpmsm::io
