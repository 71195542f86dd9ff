#include "io/contents.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "io/files.hpp"

namespace warpmsm::io {
namespace {

constexpr std::size_t kStartBytes = 1 << 16;

/// Its size is asked of the open file, since the path may meanwhile name another.
class OpenFile {
 public:
  explicit OpenFile(const std::filesystem::path& path)
      : path_(path), file_(std::fopen(path.c_str(), "rbe")) {
    struct stat status{};
    if (!file_ || fstat(fileno(file_.get()), &status) != 0) file_error("cannot read", path);
    if (S_ISREG(status.st_mode)) known_size_ = status.st_size;
  }

  bool can_be_mapped() const { return known_size_ != 0; }

  Contents map() const {
    void* const data = mmap(nullptr, known_size_, PROT_READ, MAP_PRIVATE, fileno(file_.get()), 0);
    if (data == MAP_FAILED) file_error("cannot map", path_);
    return {{static_cast<const std::uint8_t*>(data), known_size_},
            {data, [size = known_size_](void* address) { munmap(address, size); }}};
  }

  Contents copy(ExpectedSize expected_size) {
    for (std::size_t room = kStartBytes; fill(room); room = std::max(known_size_ + 1, 2 * room)) {
      naming_file(path_, [&] {
        check_start(expected_size, {copy_.get(), copied_}, std::max(known_size_, copied_));
      });
    }
    const ByteSpan bytes(copy_.get(), copied_);
    return {bytes, std::move(copy_)};
  }

 private:
  struct Free {
    void operator()(void* data) const { std::free(data); }
  };

  /// Reads until the copy has that many bytes. False if the file ends first.
  bool fill(std::size_t size) {
    // Unlike a vector, realloc grows a large block without clearing or copying it.
    void* const grown = std::realloc(copy_.get(), size);
    if (grown == nullptr) file_error("cannot read", path_);
    static_cast<void>(copy_.release());  // NOLINT(*-unused-return-value)
    copy_.reset(static_cast<std::uint8_t*>(grown));
    do {
      std::clearerr(file_.get());
      copied_ += std::fread(copy_.get() + copied_, 1, size - copied_, file_.get());
    } while (std::ferror(file_.get()) != 0 && errno == EINTR);
    if (std::ferror(file_.get()) != 0) file_error("cannot read", path_);
    return copied_ == size;
  }

  const std::filesystem::path& path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  std::size_t known_size_ = 0;
  std::unique_ptr<std::uint8_t, Free> copy_;
  std::size_t copied_ = 0;
};

}  // namespace

void check_start(ExpectedSize expected_size, ByteSpan start, std::uint64_t size) {
  const std::uint64_t expected = expected_size(start);
  // The file's own parser deals with a small excess.
  if (size > expected && size - expected > kStartBytes) {
    util::refuse("the file goes on past the ", expected, " bytes that its header calls for");
  }
}

Contents copy_file(const std::filesystem::path& path, ExpectedSize expected_size) {
  return OpenFile(path).copy(expected_size);
}

Contents map_file(const std::filesystem::path& path, ExpectedSize expected_size) {
  OpenFile file(path);
  return file.can_be_mapped() ? file.map() : file.copy(expected_size);
}

}  // namespace warpmsm::io
