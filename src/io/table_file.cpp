#include "io/table_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "io/files.hpp"
#include "util/text.hpp"

namespace warpmsm::io {
namespace {

using util::refuse;

constexpr std::string_view kMagic = "WARPMSMT";
constexpr std::uint32_t kVersion = 1;

using Checksum = std::uint32_t;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t point_bytes;
  std::array<char, 24> group;
  std::uint64_t bases;
  std::uint32_t window;
  std::uint32_t positions;
  std::uint32_t multipliers;
  Checksum checksum;
};
static_assert(sizeof(Header) == 64);

Checksum checksum(const void* data, std::size_t size, Checksum before = 0) {
  return crc32_z(before, static_cast<const Bytef*>(data), size);
}

Checksum checksum(const Header& header) { return checksum(&header, offsetof(Header, checksum)); }

/// Zeros stand in for what a short file lacks.
Header header_of(std::span<const std::uint8_t> file) {
  Header header{};
  std::copy_n(file.begin(), std::min(file.size(), sizeof header),
              reinterpret_cast<std::uint8_t*>(&header));
  return header;
}

std::span<const std::uint8_t> points_of(std::span<const std::uint8_t> file) {
  return file.subspan(sizeof(Header), file.size() - sizeof(Header) - sizeof(Checksum));
}

}  // namespace

void save_table(const std::filesystem::path& path, const math::GroupInfo& group,
                const core::Table& table, const util::Progress& progress) {
  const plan::Recoding& recoding = table.recoding();
  Header header{.magic = {},
                .version = kVersion,
                .point_bytes = static_cast<std::uint32_t>(group.raw_point_bytes()),
                .group = {},
                .bases = table.size(),
                .window = static_cast<std::uint32_t>(recoding.window),
                .positions = static_cast<std::uint32_t>(recoding.positions),
                .multipliers = recoding.bucket_set ? 3U : 1U,
                .checksum = 0};
  kMagic.copy(header.magic.data(), header.magic.size());
  group.name.copy(header.group.data(), header.group.size());
  header.checksum = checksum(header);

  ReplacementFile file(path);
  file.write(&header, sizeof header);
  Checksum sum = 0;
  table.export_points(
      [&](std::span<const std::uint8_t> raw) {
        sum = checksum(raw.data(), raw.size(), sum);
        file.write(raw.data(), raw.size());
      },
      progress);
  file.write(&sum, sizeof sum);
  file.commit();
}

std::uint64_t table_bytes(std::span<const std::uint8_t> start) {
  const Header header = header_of(start);
  const std::size_t present = std::min(start.size(), kMagic.size());
  if (std::string_view(header.magic.data(), present) != kMagic.substr(0, present)) {
    refuse("this is not a warpmsm table");
  }
  if (header.version > kVersion) {
    refuse("the table has format version ", header.version, ", which is newer than this warpmsm's ",
           kVersion);
  }
  if (start.size() < sizeof header + sizeof(Checksum)) {
    refuse("the table is cut short, at ", start.size(), " bytes");
  }
  if (header.version != kVersion || header.checksum != checksum(header)) {
    refuse("the table was altered: its header fails its checksum");
  }

  std::uint64_t size = header.bases;
  bool overflows = false;
  for (const std::uint32_t factor : {header.positions, header.multipliers, header.point_bytes}) {
    overflows |= __builtin_mul_overflow(size, factor, &size);
  }
  overflows |= __builtin_add_overflow(size, sizeof header + sizeof(Checksum), &size);
  if (overflows) refuse("the table's header is invalid");
  return size;
}

TableFile::TableFile(std::span<const std::uint8_t> bytes) : bytes_(bytes) {
  const std::uint64_t expected = table_bytes(bytes);
  if (bytes.size() < expected) {
    refuse("the table is cut short, by ", expected - bytes.size(), " bytes");
  }
  if (bytes.size() > expected) {
    refuse("the table was altered: it has ", bytes.size() - expected, " bytes too many");
  }
  const std::span<const std::uint8_t> points = points_of(bytes);
  if (math::load<Checksum>(&bytes[bytes.size() - sizeof(Checksum)]) !=
      checksum(points.data(), points.size())) {
    refuse("the table was altered: its points fail their checksum");
  }
  const Header header = header_of(bytes);
  group_.assign(header.group.begin(), std::ranges::find(header.group, '\0'));
}

core::Source TableFile::source(const math::GroupInfo& group, codec::Validation validation) const {
  const Header header = header_of(bytes_);
  plan::Recoding table;
  if (header.window >= plan::kMinWindow && header.window <= plan::kMaxWindow) {
    const auto window = static_cast<int>(header.window);
    const auto points = static_cast<int>(std::clamp(header.positions, 2U, 1024U));
    table = header.multipliers == 3 ? plan::Recoding::with_bucket_set(group, window)
                                    : plan::Recoding::signed_digits(group, window, points);
  }
  if (std::cmp_not_equal(header.window, table.window) ||
      std::cmp_not_equal(header.positions, table.positions) ||
      header.multipliers != (table.bucket_set ? 3U : 1U) ||
      header.point_bytes != group.raw_point_bytes()) {
    refuse("the table's header is invalid for ", group.name);
  }
  const std::span<const std::uint8_t> points = points_of(bytes_);
  return {{points.data(), points.size() / header.point_bytes, codec::point_format(group, "raw")},
          validation,
          table,
          true};
}

}  // namespace warpmsm::io
