#include "host/cpu/ntt/cpu_field.hpp"

#include <cstring>

#include "host/cpu/ntt/cpu_transformer.hpp"
#include "host/host_field.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {
namespace {

template <class Address, class Byte>
math::Eight<Address> side_by_side(Byte* first, std::size_t stride) {
  math::Eight<Address> addresses;
  for (int lane = 0; lane < math::kLanes; ++lane) addresses[lane] = first + lane * stride;
  return addresses;
}

}  // namespace

core::KeptScalars CpuField::compute(const core::VectorJob& job,
                                    const core::Settings& settings) const {
  return make_scalars(job.count, group_.field().raw_format(),
                      [&](std::uint8_t* results) { write(job, results, settings); });
}

core::Room CpuField::reserve(std::uint64_t bytes) const {
  const auto memory =
      std::make_shared<util::LargeVector<std::uint8_t>>(util::large_vector<std::uint8_t>(bytes));
  return {{memory, memory->data()}, std::nullopt};
}

codec::ScalarView CpuField::copy_in(codec::ScalarView elements, std::uint8_t* to,
                                    const core::Settings& /*settings*/) const {
  for (std::size_t i = 0; i < elements.size; ++i)
    std::memcpy(to + i * elements.format.bytes, elements[i], elements.format.bytes);
  return {to, elements.size, elements.format};
}

void CpuField::write(const core::VectorJob& job, std::uint8_t* results,
                     const core::Settings& settings) const {
  // A task takes a few times as long as waking a thread, and shares one inversion.
  constexpr std::size_t kResultsInTask = 4096;
  const core::VectorWork work = job.work(job.a, job.b, results);
  const std::size_t zero = util::find_first(
      job.count, kResultsInTask, settings.threads, {}, [&](std::size_t begin, std::size_t end) {
        return run_(work, multiply_in_lanes(work, begin, end), end);
      });
  if (zero < job.count) core::refuse_zero(zero);
}

std::size_t CpuField::multiply_in_lanes(const core::VectorWork& work, std::size_t begin,
                                        std::size_t end) const {
  constexpr std::size_t kLines = 4;  // The processor overlaps the products of that many.
  constexpr std::size_t kAtOnce = kLines * math::kLanes;
  const codec::ScalarFormat raw = group_.field().raw_format();
  const bool has_lanes = tiles_.extra_bits() != 0;  // Only limbs of 52 bits have those.
  if (!has_lanes || work.operation != core::VectorOperation::kMultiply || work.a.format != raw ||
      work.b.format != raw || end - begin < kAtOnce) {
    return begin;
  }

  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };
  const std::size_t line_bytes = tiles_.line_bytes();
  auto memory = util::large_vector<CacheLine>((2 * kLines + 1) * line_bytes / sizeof(CacheLine));
  const auto line = [&](std::size_t i) { return memory[0].bytes + i * line_bytes; };
  const auto load = [&](std::size_t to, std::size_t count, const std::uint8_t* first,
                        std::size_t stride) {
    tiles_.load(line(to), count, side_by_side<const void*>(first, stride), math::kLanes * stride);
  };

  // A product divides by the tiles' radix, and there are two.
  const core::Element radix = tile_radix();
  const core::Element squared = group_.field().multiply(radix, radix);
  load(2 * kLines, 1, reinterpret_cast<const std::uint8_t*>(&squared), 0);
  for (; end - begin >= kAtOnce; begin += kAtOnce) {
    load(0, kLines, work.a[begin], work.a.stride);
    load(kLines, kLines, work.b[begin], work.b.stride);
    for (std::size_t i = 0; i < kLines; ++i) tiles_.multiply(line(i), line(2 * kLines));
    for (std::size_t i = 0; i < kLines; ++i) tiles_.multiply(line(kLines + i), line(i));
    tiles_.store(line(kLines), kLines,
                 side_by_side<void*>(work.results + begin * raw.bytes, raw.bytes),
                 std::size_t{math::kLanes} * raw.bytes);
  }
  return begin;
}

core::Element CpuField::tile_radix() const {
  core::Element extra{};
  extra[tiles_.extra_bits() / 32] = 1U << tiles_.extra_bits() % 32;
  return group_.field().multiply(group_.field().constants().radix, extra);
}

std::vector<int> CpuField::lengths_of(codec::ScalarView scalars, const util::Sample& sample) const {
  return group_.lengths_of(scalars, sample);
}

std::unique_ptr<core::Transformer> CpuField::prepare(const core::Roots& roots,
                                                     const core::Settings& settings) const {
  const std::uint64_t values = plan::TwiddleTable{roots.log}.stored() + roots.size();
  require_room("a domain of size", roots.size(), values * group_.field().constants().bytes);
  return std::make_unique<CpuTransformer>(*this, roots, settings.threads);
}

}  // namespace warpmsm::host
