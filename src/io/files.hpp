// Reporting what goes wrong with a file, and locking and replacing one safely.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "util/text.hpp"

namespace warpmsm::io {

/// Throws std::filesystem_error, or OutOfMemory, for the call that has just set errno.
[[noreturn]] void file_error(const char* action, const std::filesystem::path& path);

/// Runs `parse`, and names the file in what it refuses.
template <class Parse>
auto naming_file(const std::filesystem::path& path, const Parse& parse) {
  return util::refusing_at(parse, path.string());
}

/// Throws if `path` names a folder, a pipe or a device.
void refuse_special_file(const char* action, const std::filesystem::path& path);

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// Makes other threads and processes that lock the same path wait, so that the holder can read the
/// file and then replace it. A missing file is made, empty. Where the file system has no locks,
/// nobody waits.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  std::unique_ptr<std::FILE, CloseFile> file_;
};

/// Writes beside `path`, and takes its place on commit. Without a commit nothing has changed.
class ReplacementFile {
 public:
  explicit ReplacementFile(const std::filesystem::path& path);
  ~ReplacementFile();
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;

  void write(const void* data, std::size_t size);
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::unique_ptr<std::FILE, CloseFile> file_;
};

}  // namespace warpmsm::io
