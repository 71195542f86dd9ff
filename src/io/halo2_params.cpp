#include "io/halo2_params.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "io/sections.hpp"
#include "io/zeroed_points.hpp"
#include "math/field/modulus.hpp"
#include "math/groups/bn254.hpp"

namespace warpmsm::io {
namespace {

/// BN254's scalar field has no larger domain.
constexpr std::uint32_t kMaxK = 28;
constexpr std::size_t kHeaderBytes = 4;
/// Those of a point of G1.
constexpr std::size_t kRawBytes = 64;
constexpr std::size_t kCompressedBytes = 32;

/// For points of `g1_bytes` each, and twice that in G2.
std::uint64_t file_bytes(std::uint64_t domain, std::size_t g1_bytes) {
  return kHeaderBytes + (2 * domain + 4) * g1_bytes;
}

/// The format has no magic bytes, and other provers name their files alike.
[[noreturn]] void refuse_other_kind() {
  util::refuse(
      "the kind of file is not known: it does not begin as halo2's KZG parameters on BN254 do");
}

std::uint64_t domain_size(ByteSpan start) {
  const std::uint32_t k = Cursor("the header", start).u32();
  if (k > kMaxK) refuse_other_kind();
  return std::uint64_t{1} << k;
}

/// The size of a point, if the first is the generator (1, 2), as far as the file goes.
std::optional<std::size_t> size_of_generator(ByteSpan start) {
  using Int = math::Modulus<math::bn254_g1::Base>::Int;
  const ByteSpan first = start.subspan(kHeaderBytes);
  const auto begins_with = [&](const Int& x) {
    return std::memcmp(first.data(), &x, std::min(first.size(), sizeof x)) == 0;
  };
  if (begins_with(math::Modulus<math::bn254_g1::Base>::kR)) return kRawBytes;
  if (begins_with(Int{1})) return kCompressedBytes;
  return std::nullopt;
}

/// halo2curves 0.7 exchanged the flags of the sign and of infinity. Only infinity has no x, so the
/// first point with a flag tells which are meant. With none, both formats read the same points.
std::string_view compressed_format(ByteSpan g1_points, ByteSpan g2_points) {
  for (const auto& [points, each] :
       {std::pair(g1_points, kCompressedBytes), {g2_points, 2 * kCompressedBytes}}) {
    for (std::size_t at = 0; at < points.size(); at += each) {
      const std::uint8_t last = points[at + each - 1];
      if (last < 0x40) continue;
      const bool is_infinity = last % 0x40 == 0 && is_zeroed(points.subspan(at, each - 1));
      return (last >= 0x80) == is_infinity ? "halo2_0_5_compressed" : "halo2_compressed";
    }
  }
  return "halo2_compressed";
}

}  // namespace

std::uint64_t halo2_bytes(ByteSpan start) {
  const std::uint64_t most = file_bytes(domain_size(start), kRawBytes);
  if (start.size() > most && !size_of_generator(start)) refuse_other_kind();
  return most;
}

Points halo2_section(ByteSpan file, std::string_view section) {
  const std::uint64_t n = domain_size(file);
  // A file of raw points that is cut in half has the size of a compressed one.
  const std::optional<std::size_t> of_generator = size_of_generator(file);
  const std::size_t each =
      of_generator.value_or(file.size() == file_bytes(n, kRawBytes) ? kRawBytes : kCompressedBytes);
  if (const std::uint64_t expected = file_bytes(n, each); file.size() != expected) {
    if (!of_generator) refuse_other_kind();
    util::refuse("the file ", file.size() < expected ? "is cut short: it has " : "has ",
                 file.size(), " bytes, where its header calls for ", expected);
  }

  const ByteSpan in_g1 = file.subspan(kHeaderBytes, 2 * n * each);
  const ByteSpan in_g2 = file.last(4 * each);
  const std::string_view format =
      each == kRawBytes ? "montgomery" : compressed_format(in_g1, in_g2);
  const auto sections = std::to_array<util::Named<Points>>({
      {"g", {in_g1.first(n * each), each, "bn254_g1", format}},
      {"g_lagrange", {in_g1.last(n * each), each, "bn254_g1", format}},
      {"g2", {in_g2.first(2 * each), 2 * each, "bn254_g2", format}},
      {"s_g2", {in_g2.last(2 * each), 2 * each, "bn254_g2", format}},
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
