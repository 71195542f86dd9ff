// The container of snarkjs's binary files: four magic bytes, a version and a count, and then for
// each section its id, length and payload. All integers are little-endian.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "io/contents.hpp"
#include "util/text.hpp"

namespace warpmsm::io {

/// Reads bytes in order. Errors are std::invalid_argument, and begin with its label.
class Cursor {
 public:
  Cursor(std::string label, ByteSpan bytes) : label_(std::move(label)), rest_(bytes) {}

  ByteSpan take(std::uint64_t count);
  std::uint32_t u32();
  std::uint64_t u64();

  /// All that is left, which must be `count` items of `size` bytes.
  ByteSpan items(std::uint64_t count, std::size_t size);

  /// The same, where there may be fewer items, or more.
  ByteSpan at_most(std::uint64_t count, std::size_t size);
  ByteSpan at_least(std::uint64_t count, std::size_t size);

  void relabel(std::string label) { label_ = std::move(label); }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    util::refuse(label_, " ", parts...);
  }

 private:
  std::string label_;
  ByteSpan rest_;
};

struct FileKind {
  std::string_view magic;
  std::uint32_t newest_version;
  /// By id, from 1. An id may have no name.
  std::span<const std::string_view> section_names;

  std::string label(std::uint32_t id) const;
};

/// Checks the preamble, and the headings of those sections that begin within a file's start. Gives
/// the file's size if they all do, and otherwise kAnySize.
std::uint64_t container_bytes(const FileKind& kind, ByteSpan start);

class Sections {
 public:
  /// Checks that every section lies within the file.
  Sections(const FileKind& kind, ByteSpan file);

  bool has(std::uint32_t id) const { return by_id_.contains(id); }
  Cursor open(std::uint32_t id) const;
  std::string label(std::uint32_t id) const { return kind_.label(id); }

 private:
  FileKind kind_;
  std::map<std::uint32_t, ByteSpan> by_id_;
};

}  // namespace warpmsm::io
