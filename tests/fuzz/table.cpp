// The table loader, up to an MSM on what it loaded. The input is the file.
#include <zlib.h>

#include <cstring>
#include <vector>

#include "api/input/arguments.hpp"
#include "api/registry.hpp"
#include "fuzz.hpp"
#include "io/table_file.hpp"

namespace {

/// Sets the checksum that ends `part`, which no mutation would get right.
void seal(std::span<std::uint8_t> part) {
  const auto sum = static_cast<std::uint32_t>(crc32_z(0, part.data(), part.size() - 4));
  std::memcpy(part.last(4).data(), &sum, sizeof sum);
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
  const core::Table table(entry.info(), *api::open_backend(entry, "cpu", 0),
                          file.source(entry.info(), codec::Validation::kNone), {});

  const std::vector<std::uint8_t> scalars(table.size() * entry.info().scalar_bytes, 0xa7);
  const core::Row row{api::view_scalars(entry.info(), scalars, "raw")};
  require(table.msm({&row, 1}, {.overrides = {.window = table.recoding().window}}).size() == 1);
}
