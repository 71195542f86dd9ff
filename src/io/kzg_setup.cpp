#include "io/kzg_setup.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "io/kzg_lists.hpp"
#include "util/text.hpp"

namespace warpmsm::io {
namespace {

struct KzgSection {
  std::string_view name;
  KzgList KzgLists::* list;
  std::string_view group;
  std::size_t point_bytes;
};

constexpr auto kKzgSections = std::to_array<KzgSection>({
    {"g1_lagrange", &KzgLists::g1_lagrange, "bls12_381_g1", kKzgG1Bytes},
    {"g2_monomial", &KzgLists::g2_monomial, "bls12_381_g2", kKzgG2Bytes},
    {"g1_monomial", &KzgLists::g1_monomial, "bls12_381_g1", kKzgG1Bytes},
});

constexpr std::string_view kCompressedGenerator =
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
    "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb";
constexpr std::uint8_t kCompressedInfinity = 0xc0;

/// Refuses a binary file or UTF-16 by its start, and drops a byte order mark.
std::string_view text_of(ByteSpan file) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  const std::string_view start = text.substr(0, 1024);
  if (const std::size_t nul = start.find('\0'); nul != std::string_view::npos) {
    util::refuse("line ", 1 + std::ranges::count(start.substr(0, nul), '\n'),
                 ": it is not ASCII or UTF-8 text");
  }
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

bool is_json(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  return first != std::string_view::npos && (text[first] == '{' || text[first] == '[');
}

}  // namespace

std::string_view without_0x(std::string_view digits) {
  return digits.substr(digits.starts_with("0x") || digits.starts_with("0X") ? 2 : 0);
}

bool append_hex(std::string_view digits, std::vector<std::uint8_t>& bytes) {
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    const std::string_view byte = digits.substr(at, 2);
    if (std::from_chars(byte.begin(), byte.end(), bytes.emplace_back(), 16).ptr != byte.end())
      return false;
  }
  return true;
}

void require_mostly_points(std::size_t text_bytes, std::size_t point_bytes) {
  // A setup takes a little over two characters for each byte. The early JSON also lists roots of
  // unity, which come to 2.7 MB for the largest ceremony.
  constexpr std::size_t kSpareBytes = 4 << 20;
  constexpr std::size_t kCharactersPerByte = 16;
  if (text_bytes > kSpareBytes + kCharactersPerByte * point_bytes) {
    util::refuse("this is no KZG setup: its first ", text_bytes, " bytes hold only ", point_bytes,
                 " bytes of points");
  }
}

bool are_powers(const std::vector<std::uint8_t>& g1_points) {
  std::vector<std::uint8_t> generator;
  append_hex(kCompressedGenerator, generator);
  return g1_points.size() > kKzgG1Bytes && g1_points[kKzgG1Bytes] != kCompressedInfinity &&
         std::equal(generator.begin(), generator.end(), g1_points.begin());
}

Points kzg_section(ByteSpan file, std::string_view section) {
  const KzgSection& wanted = util::find_named(kKzgSections, "section", section);
  const std::string_view text = text_of(file);
  KzgLists lists = is_json(text) ? read_kzg_json(text, /*is_whole=*/true) : read_kzg_text(text);
  KzgList& list = lists.*wanted.list;
  const bool wants_basis = &list == &lists.g1_lagrange;
  if (!list) {
    util::refuse("the file has no ", section, " points",
                 wants_basis && lists.g1_monomial
                     ? ": its points of G1 are the powers of tau, which are the section g1_monomial"
                     : "");
  }
  // If the two lists of G1 have changed places, neither may be handed out.
  const bool is_suspect = wants_basis || (&list == &lists.g1_monomial && !are_powers(*list));
  if (is_suspect && lists.g1_lagrange && are_powers(*lists.g1_lagrange)) {
    util::refuse(
        "the g1_lagrange points begin with the generator, as powers of tau do, so they are "
        "no Lagrange basis");
  }
  // A file with only a basis may have it under the name of the powers.
  if (!wants_basis && is_suspect && list->size() > kKzgG1Bytes &&
      (!lists.g1_lagrange || lists.g1_lagrange == list)) {
    util::refuse("the g1_monomial points do not begin as powers of tau do, with the generator");
  }
  const auto bytes = std::make_shared<const std::vector<std::uint8_t>>(std::move(*list));
  return {*bytes, wanted.point_bytes, wanted.group, "zcash_compressed", bytes};
}

std::uint64_t kzg_bytes(ByteSpan start) try {
  const std::string_view text = text_of(start);
  if (is_json(text)) {
    read_kzg_json(text, /*is_whole=*/false);
  } else {
    check_kzg_text_start(text);
  }
  return kAnySize;
} catch (const KzgEndsEarly&) {
  return kAnySize;
}

}  // namespace warpmsm::io
