#include "groth16/key_tables.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "api/input/arguments.hpp"
#include "util/huge_pages.hpp"
#include "util/text.hpp"

namespace warpmsm::groth16 {
namespace {

/// Between them the tables leave this part of the budget to the scratch, as one set of Bases does.
constexpr std::uint64_t kScratchShare = 4;

using Section = util::Named<const io::Points&>;

codec::PointView view_section(const io::Points& kind, io::ByteSpan bytes) {
  return api::view_points(api::find_group(kind.group).info(), bytes, kind.format);
}

core::Table table_on_cpu(const Section& section, codec::Validation validation, int threads) {
  const api::GroupEntry& entry = api::find_group(section.value.group);
  return util::refusing_at(
      [&] {
        return core::Table(entry.info(), *entry.open_cpu(entry.group),
                           view_section(section.value, section.value.bytes), validation, {},
                           {.threads = threads});
      },
      "section '", section.name, "' is damaged");
}

/// `start`, and then the point of each wire. The list begins at `first_wire`, and any wire before
/// that gets the identity.
util::LargeVector<std::uint8_t> gather(io::ByteSpan start, const io::Points& list,
                                       std::size_t first_wire,
                                       std::span<const std::uint32_t> wires) {
  auto bytes = util::large_vector<std::uint8_t>(start.size() + wires.size() * list.bytes_each);
  std::uint8_t* next = std::ranges::copy(start, bytes.data()).out;
  for (const std::uint32_t wire : wires) {
    next = wire < first_wire ? std::fill_n(next, list.bytes_each, 0)
                             : std::ranges::copy(list[wire - first_wire], next).out;
  }
  return bytes;
}

}  // namespace

KeyTables::KeyTables(const io::Groth16Key& key, const WireOrder& order, const std::string& device,
                     const Options& options, const core::Settings& settings, std::uint64_t budget) {
  const codec::Validation validation = codec::validation(options.validate);
  const plan::TableRequest request = api::table_request(options);
  public_wires = std::make_unique<core::Table>(
      table_on_cpu({"ic", key.ic}, codec::Validation::kSubgroup, settings.threads));

  const std::size_t all_bytes = key.h.bytes.size() +
                                (order.wires.size() + order.of_a().size()) * key.a.bytes_each +
                                order.of_b().size() * key.b2.bytes_each;
  const std::size_t gpus = std::ranges::count(device, ',') + 1;
  const auto load = [&](io::ByteSpan bytes, std::initializer_list<Section> sections,
                        std::uint64_t most_resident) {
    const io::Points& kind = sections.begin()->value;
    const api::GroupEntry& entry = api::find_group(kind.group);
    const auto backend = api::open_backend(entry, device, 0);
    core::Settings share = settings;
    share.progress = settings.progress.part(bytes.size(), all_bytes);
    share.memory_limit = budget == plan::kNoLimit ? budget : budget - gpu_bytes_;
    core::Source source{view_section(kind, bytes), validation};
    if (request.wants_table())
      source.table = backend->plan_table(source.points.size, request, share);
    share.overrides.streams_bases =
        gpu_bytes_ + source.stored_points() * kind.bytes_each / gpus > most_resident;
    try {
      auto table = std::make_unique<core::Table>(entry.info(), *backend, source, share);
      gpu_bytes_ += table->gpu_bytes();
      return table;
    } catch (const codec::BadPoint&) {
      // This finds the point again, by its place in the file.
      for (const Section& section : sections) table_on_cpu(section, validation, settings.threads);
      throw;
    }
  };
  // G2 needs the most scratch, so whatever room its table leaves serves the others too.
  const auto load_all = [&](std::uint64_t most_resident) {
    h_and_c = load(gather(key.h.bytes, key.c, key.ic.size(), order.wires),
                   {{"c", key.c}, {"h", key.h}}, most_resident);
    a = load(gather({}, key.a, 0, order.of_a()), {{"a", key.a}}, most_resident);
    b = load(gather({}, key.b2, 0, order.of_b()), {{"b2", key.b2}}, most_resident);
  };
  try {
    load_all(budget - budget / kScratchShare);
  } catch (const OutOfMemory&) {
    if (std::exchange(gpu_bytes_, 0) == 0) throw;
    h_and_c.reset();
    a.reset();
    load_all(0);  // A wide window needs more than that share.
  }
}

std::uint64_t KeyTables::share_of(const core::Table& table, std::uint64_t limit) const {
  return limit == plan::kNoLimit ? limit : limit - gpu_bytes_ + table.gpu_bytes();
}

math::RawPoint read_fixed_point(const io::Points& point, std::string_view name) {
  math::RawPoint raw;
  table_on_cpu({name, point}, codec::Validation::kSubgroup, 1).export_points([&](auto bytes) {
    raw.assign(bytes.begin(), bytes.end());
  });
  return raw;
}

}  // namespace warpmsm::groth16
