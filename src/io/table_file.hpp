// Saved bases and their tables. docs/table-format.md specifies the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "core/table.hpp"
#include "io/files.hpp"

namespace warpmsm::io {

/// Replaces `path` only once the new file is whole and on the disk.
void save_table(const std::filesystem::path& path, const core::GroupInfo& group,
                const core::Table& table);

/// A saved table, mapped. Throws std::invalid_argument for a file that is cut, altered or newer.
class TableFile {
 public:
  explicit TableFile(const std::filesystem::path& path);

  const std::string& group() const { return group_; }

  /// Valid while this object lives. `group` is the one that the file names.
  core::Source source(const core::GroupInfo& group, core::Validation validation) const;

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const;

  std::filesystem::path path_;
  MappedFile file_;
  std::string group_;
};

}  // namespace warpmsm::io
