#include "io/sections.hpp"

#include <algorithm>

#include "math/field/big_int.hpp"

namespace warpmsm::io {
namespace {

/// snarkjs writes at most 17. The limit keeps a hostile table of contents small.
constexpr std::uint32_t kMaxSections = 1024;
constexpr std::size_t kPreambleBytes = 12;
constexpr std::size_t kHeadingBytes = 12;

/// A .ptau of the largest power, 32, has sections of under 2^41 bytes.
constexpr std::uint64_t kMaxSectionBytes = std::uint64_t{1} << 42;

/// Checks a file's first twelve bytes, and returns how many sections they count.
std::uint32_t read_preamble(const FileKind& kind, ByteSpan file) {
  Cursor cursor("the file's preamble", file);
  if (!std::ranges::equal(cursor.take(kind.magic.size()), kind.magic)) {
    cursor.refuse("is not that of a .", kind.magic, " file");
  }
  const std::uint32_t version = cursor.u32();
  if (version == 0 || version > kind.newest_version) {
    cursor.refuse("has the unknown version ", version);
  }
  const std::uint32_t count = cursor.u32();
  if (count > kMaxSections) {
    cursor.refuse("counts ", count, " sections, which is over ", kMaxSections);
  }
  return count;
}

}  // namespace

ByteSpan Cursor::take(std::uint64_t count) {
  if (count > rest_.size()) {
    refuse("is cut short: it needs ", count, " more bytes, and has ", rest_.size());
  }
  return std::exchange(rest_, rest_.subspan(count)).first(count);
}

std::uint32_t Cursor::u32() { return math::load<std::uint32_t>(take(4).data()); }
std::uint64_t Cursor::u64() { return math::load<std::uint64_t>(take(8).data()); }

ByteSpan Cursor::items(std::uint64_t count, std::size_t size) {
  if (rest_.size() % size != 0 || rest_.size() / size != count) {
    refuse("has ", rest_.size(), " bytes, where the header calls for ", count, " items of ", size);
  }
  return take(rest_.size());
}

ByteSpan Cursor::at_most(std::uint64_t count, std::size_t size) {
  const bool is_whole = rest_.size() % size == 0;
  return items(is_whole ? std::min<std::uint64_t>(count, rest_.size() / size) : count, size);
}

ByteSpan Cursor::at_least(std::uint64_t count, std::size_t size) {
  return items(std::max<std::uint64_t>(count, rest_.size() / size), size);
}

std::string FileKind::label(std::uint32_t id) const {
  const bool has_name = id != 0 && id <= section_names.size() && !section_names[id - 1].empty();
  if (!has_name) return util::concat("section ", id);
  return util::concat("section ", id, " (", section_names[id - 1], ")");
}

std::uint64_t container_bytes(const FileKind& kind, ByteSpan start) {
  const std::uint32_t count = read_preamble(kind, start);
  std::uint64_t at = kPreambleBytes;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (at + kHeadingBytes > start.size()) return kAnySize;
    Cursor heading("a heading", start.subspan(at));
    heading.relabel(kind.label(heading.u32()));
    const std::uint64_t bytes = heading.u64();
    if (bytes > kMaxSectionBytes) heading.refuse("declares ", bytes, " bytes, which no file has");
    at += kHeadingBytes + bytes;
  }
  return at;
}

Sections::Sections(const FileKind& kind, ByteSpan file) : kind_(kind) {
  const std::uint32_t count = read_preamble(kind, file);
  Cursor cursor("the heading of the first section", file.subspan(kPreambleBytes));
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t id = cursor.u32();
    cursor.relabel(label(id));
    if (!by_id_.emplace(id, cursor.take(cursor.u64())).second) cursor.refuse("appears twice");
    cursor.relabel("the heading after " + label(id));
  }
}

Cursor Sections::open(std::uint32_t id) const {
  if (!has(id)) util::refuse(label(id), " is missing");
  return {label(id), by_id_.at(id)};
}

}  // namespace warpmsm::io
