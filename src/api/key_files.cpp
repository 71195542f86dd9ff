#include "warpmsm/io.hpp"

#include <array>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "io/files.hpp"
#include "io/halo2_params.hpp"
#include "io/kzg_setup.hpp"
#include "io/snarkjs.hpp"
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
