// Saved bases and their tables. docs/table-format.md specifies the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "core/table.hpp"

namespace warpmsm::io {

/// Replaces `path` only once the new file is whole and on the disk.
void save_table(const std::filesystem::path& path, const math::GroupInfo& group,
                const core::Table& table, const util::Progress& progress);

/// The size that a table's header calls for. Throws as TableFile does.
std::uint64_t table_bytes(std::span<const std::uint8_t> start);

/// A saved table's bytes. Throws std::invalid_argument for a file that is cut, altered or newer.
class TableFile {
 public:
  explicit TableFile(std::span<const std::uint8_t> bytes);

  const std::string& group() const { return group_; }

  /// Valid while the bytes are. `group` is the one that the file names.
  core::Source source(const math::GroupInfo& group, codec::Validation validation) const;

 private:
  std::span<const std::uint8_t> bytes_;
  std::string group_;
};

}  // namespace warpmsm::io
