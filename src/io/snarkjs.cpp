#include "io/snarkjs.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "io/sections.hpp"
#include "io/zeroed_points.hpp"
#include "math/groups/all_groups.hpp"

namespace warpmsm::io {
namespace {

using namespace std::string_view_literals;

constexpr std::array kPtauNames{"header"sv,
                                "tau_g1"sv,
                                "tau_g2"sv,
                                "alpha_tau_g1"sv,
                                "beta_tau_g1"sv,
                                "beta_g2"sv,
                                "contributions"sv,
                                ""sv,
                                ""sv,
                                ""sv,
                                ""sv,
                                "lagrange_g1"sv,
                                "lagrange_g2"sv,
                                "alpha_lagrange_g1"sv,
                                "beta_lagrange_g1"sv};
constexpr std::array kZkeyNames{"protocol"sv, "header"sv, "ic"sv, "coefficients"sv, "a"sv, "b1"sv,
                                "b2"sv,       "c"sv,      "h"sv,  "contributions"sv};
constexpr std::array kWtnsNames{"header"sv, "values"sv};

constexpr FileKind kPtau{"ptau", 1, kPtauNames};
constexpr FileKind kZkey{"zkey", 1, kZkeyNames};
constexpr FileKind kWtns{"wtns", 2, kWtnsNames};

constexpr std::uint32_t kFirstLagrangeSection = 12;
constexpr std::uint32_t kZkeyHeader = 2;
constexpr std::uint32_t kZkeyMatrices = 4;
constexpr std::uint32_t kGroth16 = 1;
constexpr std::uint32_t kPlonk = 2;
constexpr std::uint32_t kFflonk = 10;

template <class Params>
ByteSpan modulus_bytes() {
  return {reinterpret_cast<const std::uint8_t*>(&Params::kModulus), sizeof Params::kModulus};
}

struct Curve {
  ByteSpan prime;
  ByteSpan order;
  std::array<std::string_view, 2> groups;

  std::size_t point_bytes(int group) const { return prime.size() * 2 * group; }

  /// `group` is 1 or 2.
  Points points(ByteSpan bytes, int group) const {
    return {bytes, point_bytes(group), groups.at(group - 1)};
  }
};

template <class G1>
Curve curve_of(std::string_view g1, std::string_view g2) {
  return {modulus_bytes<typename G1::Base>(), modulus_bytes<typename G1::Scalar>(), {g1, g2}};
}

/// A length, and then that many bytes.
ByteSpan read_prime(Cursor& header) { return header.take(header.u32()); }

Curve read_curve(Cursor& header) {
  const ByteSpan prime = read_prime(header);
  for (const Curve& curve : {curve_of<math::bn254_g1>("bn254_g1", "bn254_g2"),
                             curve_of<math::bls12_381_g1>("bls12_381_g1", "bls12_381_g2")}) {
    if (std::ranges::equal(prime, curve.prime)) return curve;
  }
  header.refuse("has a prime that is neither BN254's nor BLS12-381's");
}

/// Where a list of points lies. Those in a zkey's header are alone, and in the order listed.
struct Place {
  std::string_view name;
  std::uint32_t section;
  int group;
  std::uint64_t count;
};

/// The start of a zkey's header, which every protocol shares.
struct Circuit {
  explicit Circuit(Cursor& header) : curve(read_curve(header)) {
    if (!std::ranges::equal(read_prime(header), curve.order)) {
      header.refuse("has an order that is not its curve's");
    }
    wires = header.u32();
    known_wires = header.u32() + std::uint64_t{1};  // The constant is public too.
    domain = header.u32();
  }

  Curve curve;
  std::uint64_t wires;
  std::uint64_t known_wires;
  std::uint64_t domain;
};

Points groth16_section(const Sections& sections, std::string_view section) {
  Cursor header = sections.open(kZkeyHeader);
  const auto [curve, wires, known_wires, domain] = Circuit(header);
  if (known_wires > wires) header.refuse("has more public wires than wires");
  // Its lists may hold infinity, but they come before its last section, whose heading is not zero.
  if (sections.has(0)) {
    util::refuse(
        "a section's heading is all zeros: the file is damaged, or its download was interrupted");
  }

  const auto places = std::to_array<Place>({
      {"a", 5, 1, wires},
      {"b1", 6, 1, wires},
      {"b2", 7, 2, wires},
      {"c", 8, 1, wires - known_wires},
      {"h", 9, 1, domain},
      {"ic", 3, 1, known_wires},
      {"alpha_g1", kZkeyHeader, 1, 1},
      {"beta_g1", kZkeyHeader, 1, 1},
      {"beta_g2", kZkeyHeader, 2, 1},
      {"gamma_g2", kZkeyHeader, 2, 1},
      {"delta_g1", kZkeyHeader, 1, 1},
      {"delta_g2", kZkeyHeader, 2, 1},
  });
  const Place& found = util::find_named(places, "section", section);
  ByteSpan bytes;
  for (const Place& place : places) {
    const std::size_t size = curve.point_bytes(place.group);
    const ByteSpan these = place.section == kZkeyHeader
                               ? header.take(size)
                               : sections.open(place.section).items(place.count, size);
    if (&place == &found) bytes = these;
  }
  const Points points = curve.points(bytes, found.group);
  if (found.section == kZkeyHeader) require_finite(points, section);
  return points;
}

void read_matrices(Cursor section, const Circuit& circuit, Groth16Key& key) {
  using Coefficient = math::Integer<8>;  // On both curves.
  constexpr std::size_t kRecordBytes = sizeof(MatrixTerm) + sizeof(Coefficient);
  const auto order = math::load<Coefficient>(circuit.curve.order.data());
  const std::uint32_t count = section.u32();
  const ByteSpan records = section.items(count, kRecordBytes);
  key.terms.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* const record = &records[i * kRecordBytes];
    const auto term = math::load<MatrixTerm>(record);
    const auto require_below = [&](std::uint64_t value, std::string_view name, std::uint64_t end) {
      if (value < end) return;
      section.refuse("has the ", name, " ", value, " in term ", i,
                     ", which is out of range: it must be below ", end);
    };
    require_below(term.matrix, "matrix", 2);
    require_below(term.row, "row", circuit.domain);
    require_below(term.wire, "wire", circuit.wires);
    if (!(math::load<Coefficient>(record + sizeof term) < order)) {
      section.refuse("has a value in term ", i, " that is not below the order r");
    }
    key.terms.push_back(term);
  }
  if (count == 0) return;
  key.coefficients = {&records[sizeof(MatrixTerm)],
                      count,
                      {.montgomery = true, .bytes = sizeof(Coefficient)},
                      kRecordBytes};
}

std::uint32_t read_protocol(const Sections& sections) {
  Cursor heading = sections.open(1);
  const std::uint32_t protocol = heading.u32();
  if (protocol == kGroth16 || protocol == kPlonk || protocol == kFflonk) return protocol;
  heading.refuse("has the number ", protocol, ", which is not that of Groth16, PLONK or fflonk");
}

std::string_view with_article(std::uint32_t protocol) {
  return protocol == kPlonk ? "a PLONK" : "an fflonk";
}

/// The only list of points in a PLONK or fflonk key. Releases of snarkjs differ in how many powers
/// they keep beyond the domain.
Points powers_in_key(const Sections& sections, std::uint32_t protocol, std::string_view section) {
  if (section != "tau_g1") {
    util::refuse("this is ", with_article(protocol),
                 " key, which has the section 'tau_g1' and no '", section, "'");
  }
  Cursor header = sections.open(kZkeyHeader);
  const Circuit circuit(header);
  const std::uint32_t id = protocol == kPlonk ? 14 : 16;
  const std::uint64_t least = circuit.domain * (protocol == kPlonk ? 1 : 9);
  Cursor list = sections.open(id);
  const Points powers = circuit.curve.points(list.at_least(least, circuit.curve.point_bytes(1)), 1);
  require_finite(powers, sections.label(id));
  return powers;
}

}  // namespace

Points ptau_section(ByteSpan file, std::string_view section) {
  const Sections sections(kPtau, file);
  Cursor header = sections.open(1);
  const Curve curve = read_curve(header);
  const std::uint32_t power = header.u32();
  if (power > 32) header.refuse("has the power ", power, ", which is over 32");

  const std::uint64_t n = std::uint64_t{1} << power;
  const auto place = [](std::uint32_t id, int group, std::uint64_t count) {
    return Place{kPtauNames.at(id - 1), id, group, count};
  };
  const std::array places{
      place(2, 1, 2 * n - 1),  place(3, 2, n),          place(4, 1, n),
      place(5, 1, n),          place(6, 2, 1),          place(12, 1, 4 * n - 1),
      place(13, 2, 2 * n - 1), place(14, 1, 2 * n - 1), place(15, 1, 2 * n - 1)};
  // A pruned file keeps its header, and only the start of each section.
  const auto points_at = [&](const Place& at) {
    return curve.points(sections.open(at.section).at_most(at.count, curve.point_bytes(at.group)),
                        at.group);
  };
  const Place& found = util::find_named(places, "section", section);
  const std::string label = sections.label(found.section);
  const bool is_lagrange = found.section >= kFirstLagrangeSection;
  if (is_lagrange && !sections.has(found.section)) {
    util::refuse(label, " is missing: the file is not prepared for phase 2");
  }
  const Points points = points_at(found);
  if (!is_lagrange) require_finite(points, label);
  for (std::size_t size = 1; is_lagrange && size <= points.size(); size *= 2) {
    require_lagrange_basis(points, size - 1, size, points_at(places.front()), label);
  }
  return points;
}

Points zkey_section(ByteSpan file, std::string_view section) {
  const Sections sections(kZkey, file);
  const std::uint32_t protocol = read_protocol(sections);
  return protocol == kGroth16 ? groth16_section(sections, section)
                              : powers_in_key(sections, protocol, section);
}

Groth16Key groth16_key(ByteSpan file) {
  const Sections sections(kZkey, file);
  if (const std::uint32_t protocol = read_protocol(sections); protocol != kGroth16) {
    util::refuse("this is ", with_article(protocol), " key, and the prover takes only Groth16's");
  }
  const auto list = [&](std::string_view name) { return groth16_section(sections, name); };
  Groth16Key key{list("a"),        list("b2"),       list("c"),       list("h"),
                 list("ic"),       list("alpha_g1"), list("beta_g2"), list("gamma_g2"),
                 list("delta_g1"), list("delta_g2")};
  Cursor header = sections.open(kZkeyHeader);
  const Circuit circuit(header);
  if (!std::has_single_bit(circuit.domain)) {
    header.refuse("has a domain of ", circuit.domain, ", which is not a power of two");
  }
  read_matrices(sections.open(kZkeyMatrices), circuit, key);
  return key;
}

Witness wtns_values(ByteSpan file) {
  const Sections sections(kWtns, file);
  Cursor header = sections.open(1);
  const ByteSpan order = read_prime(header);
  if (order.size() != 32 && order.size() != 48) {
    header.refuse("has a field of ", order.size(),
                  " bytes, and every group's scalars have 32 or 48");
  }
  return {sections.open(2).items(header.u32(), order.size()), order};
}

std::uint64_t ptau_bytes(ByteSpan start) { return container_bytes(kPtau, start); }
std::uint64_t zkey_bytes(ByteSpan start) { return container_bytes(kZkey, start); }
std::uint64_t wtns_bytes(ByteSpan start) { return container_bytes(kWtns, start); }

}  // namespace warpmsm::io
