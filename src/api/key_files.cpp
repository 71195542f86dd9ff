#include "warpmsm/io.hpp"

#include <array>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/point_recoding.hpp"
#include "cuda/host_copies.hpp"
#include "io/files.hpp"
#include "io/halo2_params.hpp"
#include "io/kzg_setup.hpp"
#include "io/snarkjs.hpp"
#include "util/cores.hpp"
#include "util/text.hpp"
#include "warpmsm/interop.hpp"

namespace warpmsm {
namespace {

template <class Find, class... Section>
auto set_in_file(const std::filesystem::path& path, const io::Contents& file, Find find,
                 Section... section) {
  return detail::Access::set_of(io::naming_file(path, [&] { return find(file.bytes, section...); }),
                                file);
}

template <class Find, class... Section>
auto set_in_memory(Bytes file, Find find, Section... section) {
  const io::Contents contents{api::view_file(file)};
  return detail::Access::set_of(find(contents.bytes, section...), contents);
}

}  // namespace

PointSet::PointSet(std::string_view group, Bytes points, std::string_view format)
    : group_(group),
      format_(format.empty() ? "raw" : format),
      stride_(api::view_points(api::find_group(group).info(), points, format).stride),
      bytes_(points) {}

PointSet PointSet::slice(std::size_t offset, std::size_t count) const {
  PointSet part = *this;
  part.bytes_ = detail::Access::slice(bytes_, stride_, offset, count, "points");
  return part;
}

std::vector<std::uint8_t> PointSet::to_bytes(std::string_view format) const {
  const api::GroupEntry& entry = api::find_group(group_);
  const codec::PointFormat wanted = codec::point_format(entry.info(), format);
  cuda::HostCopies copies(std::nullopt);
  const codec::PointView points =
      copies.make_readable(api::view_points(entry.info(), bytes_, format_));
  std::vector<std::uint8_t> encoded(points.size * wanted.bytes);
  api::advising_on_format(entry.group, points, format_, [&] {
    api::recode_points(entry, points, codec::Validation::kOnCurve, wanted, encoded.data(),
                       util::available_cores());
  });
  return encoded;
}

ScalarSet ScalarSet::slice(std::size_t offset, std::size_t count) const {
  ScalarSet part = *this;
  part.bytes_ = detail::Access::slice(bytes_, stride_, offset, count, "scalars");
  return part;
}

std::vector<std::uint8_t> ScalarSet::order() const { return detail::Access::known(bytes_)->order; }

namespace io {

PointSet read_kzg_setup(const std::filesystem::path& path, std::string_view section) {
  return set_in_file(path, copy_file(path, kzg_bytes), kzg_section, section);
}

PointSet read_ptau(const std::filesystem::path& path, std::string_view section) {
  return set_in_file(path, map_file(path, ptau_bytes), ptau_section, section);
}

PointSet read_zkey(const std::filesystem::path& path, std::string_view section) {
  return set_in_file(path, map_file(path, zkey_bytes), zkey_section, section);
}

PointSet read_halo2_params(const std::filesystem::path& path, std::string_view section) {
  return set_in_file(path, map_file(path, halo2_bytes), halo2_section, section);
}

ScalarSet read_wtns(const std::filesystem::path& path) {
  return set_in_file(path, map_file(path, wtns_bytes), wtns_values);
}

PointSet parse_kzg_setup(Bytes file, std::string_view section) {
  return set_in_memory(file, kzg_section, section);
}

PointSet parse_ptau(Bytes file, std::string_view section) {
  return set_in_memory(file, ptau_section, section);
}

PointSet parse_zkey(Bytes file, std::string_view section) {
  return set_in_memory(file, zkey_section, section);
}

PointSet parse_halo2_params(Bytes file, std::string_view section) {
  return set_in_memory(file, halo2_section, section);
}

ScalarSet parse_wtns(Bytes file) { return set_in_memory(file, wtns_values); }

}  // namespace io

void interop::check_file_start(std::string_view kind, Bytes start) {
  using Kind = util::Named<io::ExpectedSize>;
  static constexpr auto kKinds = std::to_array<Kind>({{"kzg_setup", io::kzg_bytes},
                                                      {"ptau", io::ptau_bytes},
                                                      {"zkey", io::zkey_bytes},
                                                      {"halo2_params", io::halo2_bytes},
                                                      {"wtns", io::wtns_bytes}});
  io::check_start(util::find_named(kKinds, "kind of file", kind).value,
                  {start.data(), start.size()}, start.size());
}

}  // namespace warpmsm
