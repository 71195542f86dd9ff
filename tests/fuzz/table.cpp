// The table loader, up to an MSM on what it loaded. The input is the file.
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "api/input/arguments.hpp"
#include "api/registry.hpp"
#include "fuzz.hpp"
#include "io/table_file.hpp"
#include "warpmsm/warpmsm.hpp"

namespace {

/// Sets the checksum that ends `part`, which no mutation would get right.
void seal(std::span<std::uint8_t> part) {
  const auto sum = static_cast<std::uint32_t>(crc32_z(0, part.data(), part.size() - 4));
  std::memcpy(part.last(4).data(), &sum, sizeof sum);
}

std::vector<std::uint8_t> points_of(const warpmsm::core::Table& table) {
  std::vector<std::uint8_t> all;
  table.export_points([&](auto some) { all.insert(all.end(), some.begin(), some.end()); });
  return all;
}

}  // namespace

void warpmsm::fuzz::try_input(std::span<const std::uint8_t> input) {
  constexpr std::size_t kHeaderBytes = 64;
  std::vector<std::uint8_t> bytes(input.begin(), input.end());
  if (bytes.size() >= kHeaderBytes + 4) {
    seal(std::span(bytes).first(kHeaderBytes));
    seal(std::span(bytes).subspan(kHeaderBytes));
  }
  const io::TableFile file(bytes);
  const api::GroupEntry& entry = api::find_group(file.group());
  const auto cpu = api::open_backend(entry, "cpu", 0);
  const core::Source saved = file.source(entry.info(), codec::Validation::kNone);
  const core::Table table(entry.info(), *cpu, saved, {});

  std::vector<std::uint8_t> scalars(table.size() * entry.info().scalar_bytes);
  std::ranges::generate(scalars, std::minstd_rand());
  const core::Row row{api::view_scalars(entry.info(), scalars, "raw")};
  const core::Sums sums = table.msm({&row, 1}, {.overrides = {.window = table.recoding().window}});

  // Any file gives some sum. It must be right if the file has the true table of valid bases.
  const auto stored = input.subspan(kHeaderBytes, input.size() - kHeaderBytes - 4);
  const Bytes bases = Bytes::strided(
      stored.data(), table.size(), saved.table.points_per_base() * entry.info().raw_point_bytes());
  const core::Source unbuilt{api::view_points(entry.info(), bases, "raw"),
                             codec::Validation::kSubgroup, saved.table};
  if (!std::ranges::equal(points_of({entry.info(), *cpu, unbuilt, {}}), stored)) return;
  const Options reference{.device = "reference", .validate = "none"};
  require(sums.at(0) == msm(file.group(), bases, scalars, reference).to_bytes());
}
