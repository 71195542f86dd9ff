#include "host/host_field.hpp"

#include <unistd.h>

#include <cstring>

#include "util/huge_pages.hpp"
#include "util/text.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::host {

core::KeptScalars make_scalars(std::uint64_t count, codec::ScalarFormat format,
                               const std::function<void(std::uint8_t*)>& fill) {
  require_room("a list of scalars of length", count, count * format.bytes);
  const auto memory = std::make_shared<util::LargeVector<std::uint8_t>>(
      util::large_vector<std::uint8_t>(count * format.bytes));
  fill(memory->data());
  return {{memory->data(), count, format}, memory, {}};
}

void require_room(std::string_view what, std::uint64_t count, std::uint64_t bytes) {
  constexpr std::uint64_t kFitsAnyMachine = 1 << 26;  // This spares small calls a system call.
  if (bytes <= kFitsAnyMachine) return;
  const std::uint64_t memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (bytes <= memory) return;
  throw OutOfMemory(util::concat(what, ' ', count, " needs at least ", bytes,
                                 " bytes, but the machine has only ", memory));
}

void transform_by_products(const core::Group& group, const core::Backend& backend,
                           const core::PointLevels& work, const core::Settings& settings) {
  const codec::PointFormat raw = codec::point_format(group.info(), "raw");
  const std::size_t half = work.count / 2;
  const std::size_t point_bytes = raw.bytes;
  const std::size_t scalar_bytes = work.twiddles.format.bytes;
  const auto list_at = [&](const std::uint8_t* points) {
    return core::Source{{points, half, raw}, codec::Validation::kNone};
  };
  std::vector<std::uint8_t> twiddles(half * scalar_bytes);
  std::vector<std::uint8_t> products(half * point_bytes);
  std::vector<std::uint8_t> results(work.count * point_bytes);
  core::Settings of_products = settings;
  of_products.progress = settings.progress.part(1, work.levels);
  core::Settings of_sums = settings;
  of_sums.progress = settings.progress.part(0, 1);

  for (int level = 0; level < work.levels; ++level) {
    for (std::size_t i = 0; i < half; ++i) {
      std::memcpy(&twiddles[i * scalar_bytes], work.twiddles[i % (std::size_t{1} << level)],
                  scalar_bytes);
    }
    backend.mul({list_at(work.points + half * point_bytes), core::view_raw(group.field(), twiddles),
                 half, products.data()},
                of_products);
    for (const std::size_t side : {0, 1}) {
      const std::int8_t sign = side == 0 ? 1 : -1;
      const codec::ScalarView scalar{reinterpret_cast<const std::uint8_t*>(&sign), 1,
                                     codec::scalar_format(group.info(), "int8")};
      backend.mul({list_at(products.data()), scalar, half, &results[side * half * point_bytes],
                   group.chain(scalar.data, scalar.format, false), list_at(work.points)},
                  of_sums);
    }
    for (std::size_t i = 0; i < work.count; ++i) {
      std::memcpy(work.points + i * point_bytes, &results[(i % 2 * half + i / 2) * point_bytes],
                  point_bytes);
    }
  }
}

}  // namespace warpmsm::host
