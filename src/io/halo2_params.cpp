#include "io/halo2_params.hpp"

#include <array>

#include "io/sections.hpp"
#include "io/zeroed_points.hpp"

namespace warpmsm::io {
namespace {

/// BN254's scalar field has no larger domain.
constexpr std::uint32_t kMaxK = 28;
constexpr std::size_t kHeaderBytes = 4;
constexpr std::size_t kG1Bytes = 64;
constexpr std::size_t kG2Bytes = 128;

std::uint64_t domain_size(ByteSpan start) {
  Cursor header("the header", start);
  const std::uint32_t k = header.u32();
  if (k > kMaxK) header.refuse("has k = ", k, ", and halo2's parameters have at most ", kMaxK);
  return std::uint64_t{1} << k;
}

}  // namespace

std::uint64_t halo2_bytes(ByteSpan start) {
  return kHeaderBytes + 2 * domain_size(start) * kG1Bytes + 2 * kG2Bytes;
}

Points halo2_section(ByteSpan file, std::string_view section) {
  const std::uint64_t n = domain_size(file);
  const std::uint64_t expected = halo2_bytes(file);
  if (file.size() - kHeaderBytes == (expected - kHeaderBytes) / 2) {
    util::refuse("the file has half of the ", expected,
                 " bytes that its header calls for, as when its "
                 "points are compressed: write it with SerdeFormat::RawBytes");
  }
  if (file.size() != expected) {
    util::refuse("the file ", file.size() < expected ? "is cut short: it has " : "has ",
                 file.size(), " bytes, where its header calls for ", expected);
  }

  Cursor rest("the file", file.subspan(kHeaderBytes));
  const auto sections = std::to_array<util::Named<Points>>({
      {"g", {rest.take(n * kG1Bytes), kG1Bytes, "bn254_g1"}},
      {"g_lagrange", {rest.take(n * kG1Bytes), kG1Bytes, "bn254_g1"}},
      {"g2", {rest.take(kG2Bytes), kG2Bytes, "bn254_g2"}},
      {"s_g2", {rest.take(kG2Bytes), kG2Bytes, "bn254_g2"}},
  });
  const Points& points = util::find_named(sections, "section", section).value;
  if (section == "g_lagrange") {
    require_lagrange_basis(points, 0, n, sections.front().value, section);
  } else {
    require_finite(points, section);
  }
  return points;
}

}  // namespace warpmsm::io
