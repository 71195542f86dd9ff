#include "io/files.hpp"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "warpmsm/errors.hpp"

namespace warpmsm::io {

namespace fs = std::filesystem;

namespace {

/// A rename would replace a link itself, even one whose target does not exist yet.
fs::path resolve_links(const fs::path& path) {
  fs::path resolved = fs::weakly_canonical(fs::absolute(path));  // Throws for a loop.
  if (!fs::is_symlink(resolved)) return resolved;
  return resolve_links(resolved.parent_path() / fs::read_symlink(resolved));
}

/// False if the file system has no locks.
bool wait_for_lock(std::FILE* file) {
  while (flock(fileno(file), LOCK_EX) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

bool has_lost_name(std::FILE* file, const fs::path& path) {
  struct stat opened{};
  struct stat named{};
  if (fstat(fileno(file), &opened) != 0) return errno == ESTALE;
  if (stat(path.c_str(), &named) != 0) return errno == ENOENT;
  return opened.st_dev != named.st_dev || opened.st_ino != named.st_ino;
}

}  // namespace

void file_error(const char* action, const fs::path& path) {
  const std::error_code cause(errno, std::generic_category());
  if (cause == std::errc::not_enough_memory) {
    throw OutOfMemory(util::concat(action, " ", path.string(), ": the host is out of memory"));
  }
  throw fs::filesystem_error(action, path, cause);
}

void refuse_special_file(const char* action, const fs::path& path) {
  const fs::file_status status = fs::status(path);
  if (!fs::exists(status) || fs::is_regular_file(status)) return;
  errno = fs::is_directory(status) ? EISDIR : ENOTSUP;
  file_error(action, path);
}

FileLock::FileLock(const fs::path& path) {
  refuse_special_file("cannot replace", path);
  // The last holder may have put another file in the place of the one that this waited for.
  do {
    // NFS locks only a file that is open for writing, but a read-only one can be replaced too.
    file_.reset(std::fopen(path.c_str(), "ae"));
    if (!file_ && errno == EACCES && fs::exists(path)) file_.reset(std::fopen(path.c_str(), "re"));
    if (!file_) file_error("cannot write", path);
  } while (wait_for_lock(file_.get()) && has_lost_name(file_.get(), path));
}

// Closing would not be enough if a child that was forked meanwhile still had the file open.
FileLock::~FileLock() { flock(fileno(file_.get()), LOCK_UN); }

ReplacementFile::ReplacementFile(const fs::path& path)
    : path_(resolve_links(path)),
      draft_(path_.parent_path() / util::concat(".warpmsm-", std::random_device()(), ".part")) {
  refuse_special_file("cannot replace", path);
  const fs::file_status old = fs::status(path_);
  file_.reset(std::fopen(draft_.c_str(), "wbxe"));
  if (!file_) file_error("cannot write", path);
  std::error_code ignored;  // Some file systems have no permissions to keep.
  if (fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
}

ReplacementFile::~ReplacementFile() {
  std::error_code ignored;  // After a commit it is gone already.
  fs::remove(draft_, ignored);
}

void ReplacementFile::write(const void* data, std::size_t size) {
  if (std::fwrite(data, 1, size, file_.get()) != size) file_error("cannot write", path_);
}

void ReplacementFile::commit() {
  if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0 ||
      std::rename(draft_.c_str(), path_.c_str()) != 0) {
    file_error("cannot write", path_);
  }
  // Without this a power cut could bring the old file back. Not every folder can be opened.
  const std::unique_ptr<std::FILE, CloseFile> folder(std::fopen(path_.parent_path().c_str(), "re"));
  if (folder) fsync(fileno(folder.get()));
}

}  // namespace warpmsm::io
