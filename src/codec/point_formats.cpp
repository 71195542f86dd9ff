// The layout that each name of a point format stands for, on each curve.
#include <array>
#include <optional>

#include "codec/formats.hpp"
#include "util/text.hpp"

namespace warpmsm::codec {
namespace {

using math::GroupInfo;
using Standard = math::FormatTraits::Standard;

/// Without its size. Empty where the curve has no such format.
using Layout = std::optional<PointFormat>;

constexpr PointFormat kZcash{.big_endian = true, .c1_first = true, .flags = Flags::kZcash};
constexpr PointFormat kOddEdwards{.compressed = true, .sign_is_parity = true};

bool is_edwards(const GroupInfo& group) { return group.native_form == math::Form::kEdwards; }

Layout only_if(bool suits, PointFormat format) { return suits ? Layout(format) : std::nullopt; }

Layout compressed(Layout format) {
  if (format) format->compressed = true;
  return format;
}

Layout raw(const GroupInfo& /*group*/) { return PointFormat{}; }
Layout montgomery(const GroupInfo& /*group*/) { return PointFormat{.montgomery = true}; }
Layout big_endian(const GroupInfo& /*group*/) { return PointFormat{.big_endian = true}; }

Layout arkworks_0_5(const GroupInfo& /*group*/) {
  return PointFormat{.montgomery = true, .flags = Flags::kByte};
}

Layout barretenberg(const GroupInfo& group) {
  return only_if(!is_edwards(group) && group.element_spare_bits >= 2,
                 {.montgomery = true, .unreduced = true, .flags = Flags::kTopBit});
}

Layout zcash(const GroupInfo& group) { return only_if(group.element_spare_bits >= 3, kZcash); }

Layout zcash_compressed(const GroupInfo& group) {
  if (group.formats.standard == Standard::kSapling) return kOddEdwards;
  return compressed(zcash(group));
}

Layout arkworks_uncompressed(const GroupInfo& group) {
  return group.formats.arkworks_follows_zcash ? kZcash : PointFormat{.flags = Flags::kArkworks};
}

Layout arkworks_compressed(const GroupInfo& group) {
  return compressed(arkworks_uncompressed(group));
}

/// That version does not follow Zcash on any curve. It compresses an Edwards point to x and the
/// sign of y, which no `PointFormat` describes.
Layout arkworks_0_3_uncompressed(const GroupInfo& group) {
  return only_if(!is_edwards(group), {.flags = Flags::kArkworks});
}

Layout arkworks_0_3_compressed(const GroupInfo& group) {
  return compressed(arkworks_0_3_uncompressed(group));
}

/// gnark-crypto takes as many bits for flags as the field has to spare. With none it does not
/// compress.
Layout gnark_compressed(const GroupInfo& group) {
  if (is_edwards(group)) {
    return only_if(group.formats.standard == Standard::kSapling, {.compressed = true});
  }
  if (group.element_spare_bits >= 3) return compressed(kZcash);
  if (group.element_spare_bits == 0) return big_endian(group);
  return only_if(
      group.element_spare_bits == 2,
      {.compressed = true, .big_endian = true, .c1_first = true, .flags = Flags::kGnark});
}

Layout halo2_compressed(const GroupInfo& group) {
  if (!group.formats.is_in_halo2) return std::nullopt;
  if (group.element_spare_bits >= 3) {
    return PointFormat{.compressed = true, .big_endian = true, .flags = Flags::kZcash};
  }
  return PointFormat{.compressed = true,
                     .flags = group.element_spare_bits == 1 ? Flags::kSignBit : Flags::kArkworks,
                     .sign_is_parity = true,
                     .flags_lead = group.element_spare_bits == 0};
}

/// Its Pasta curves are those of pasta_curves, and Axiom's BLS12-381 has Zcash's bytes in reverse.
Layout halo2_0_5_compressed(const GroupInfo& group) {
  if (!group.formats.is_in_halo2 || group.element_spare_bits == 1) return halo2_compressed(group);
  if (group.element_spare_bits >= 3) return PointFormat{.compressed = true, .flags = Flags::kZcash};
  return PointFormat{
      .compressed = true, .flags = Flags::kArkworks, .sign_is_parity = true, .swaps_flags = true};
}

Layout aztec_transcript(const GroupInfo& group) {
  return only_if(!is_edwards(group) && group.element_spare_bits == 2,
                 {.big_endian = true, .lowest_word_first = true});
}

Layout sec1(const GroupInfo& group) {
  return only_if(
      group.formats.standard == Standard::kSec1,
      {.big_endian = true, .flags = Flags::kSec1, .sign_is_parity = true, .flags_lead = true});
}

Layout sec1_compressed(const GroupInfo& group) { return compressed(sec1(group)); }

Layout rfc8032(const GroupInfo& group) {
  return only_if(group.formats.standard == Standard::kRfc8032, kOddEdwards);
}

Layout evm(const GroupInfo& group) {
  if (group.formats.standard == Standard::kEip2537) {
    return PointFormat{.big_endian = true, .padding = 16};
  }
  return only_if(group.formats.standard == Standard::kEip196,
                 {.big_endian = true, .c1_first = true});
}

Layout jacobian(const GroupInfo& group) {
  return only_if(!is_edwards(group), {.montgomery = true, .flags = Flags::kJacobian});
}

Layout projective(const GroupInfo& group) {
  return only_if(!is_edwards(group), {.montgomery = true, .flags = Flags::kProjective});
}

struct Family {
  std::string_view name;
  Layout (*layout_on)(const GroupInfo&);
  /// For the error on any other.
  std::string_view curves{};
};

constexpr auto kFamilies = std::to_array<Family>({
    {"raw", raw},
    {"montgomery", montgomery},
    {"arkworks_0_5", arkworks_0_5},
    {"barretenberg", barretenberg, "Weierstrass curves whose field has 2 spare bits"},
    {"zcash", zcash, "the BLS12 and BW6 curves"},
    {"zcash_compressed", zcash_compressed, "Jubjub and the BLS12 and BW6 curves"},
    {"arkworks_uncompressed", arkworks_uncompressed},
    {"arkworks_compressed", arkworks_compressed},
    {"arkworks_0_3_uncompressed", arkworks_0_3_uncompressed, "Weierstrass curves"},
    {"arkworks_0_3_compressed", arkworks_0_3_compressed, "Weierstrass curves"},
    {"gnark_compressed", gnark_compressed, "the curves of gnark-crypto"},
    {"halo2_compressed", halo2_compressed, "the curves of halo2curves"},
    {"halo2_0_5_compressed", halo2_0_5_compressed, "the curves of halo2curves"},
    {"sec1", sec1, "secp256k1"},
    {"sec1_compressed", sec1_compressed, "secp256k1"},
    {"rfc8032", rfc8032, "ed25519"},
    {"big_endian", big_endian},
    {"evm", evm, "BN254 and BLS12-381"},
    {"aztec_transcript", aztec_transcript, "BN254 and Grumpkin"},
    {"jacobian", jacobian, "Weierstrass curves"},
    {"projective", projective, "Weierstrass curves"},
});

/// How many bytes lie outside x and y.
int added_bytes(const GroupInfo& group, const PointFormat& format) {
  const Flags flags = format.flags;
  if (format.has_z()) return group.degree * group.element_bytes;
  if (flags == Flags::kByte) return 8;  // Rust pads the struct to the alignment of its words.
  return flags == Flags::kSec1 || (flags == Flags::kArkworks && group.element_spare_bits < 2) ? 1
                                                                                              : 0;
}

Layout sized_layout(const Family& family, const GroupInfo& group) {
  Layout format = family.layout_on(group);
  if (!format) return format;
  // No library flags an Edwards curve's identity, which is an ordinary point.
  if (is_edwards(group)) format->flags = Flags::kEdwards;
  const int elements = group.degree * (format->compressed ? 1 : 2);
  format->bytes = elements * (format->padding + group.element_bytes) + added_bytes(group, *format);
  return format;
}

}  // namespace

PointFormat point_format(const GroupInfo& group, std::string_view name) {
  const Family& family = util::find_named(kFamilies, "point format", name);
  if (const Layout format = sized_layout(family, group)) return *format;
  util::refuse("the point format '", name, "' is for ", family.curves, ", not for ", group.name);
}

std::vector<NamedPointFormat> point_formats(const GroupInfo& group) {
  std::vector<NamedPointFormat> formats;
  for (const Family& family : kFamilies) {
    if (const Layout format = sized_layout(family, group))
      formats.push_back({family.name, *format});
  }
  return formats;
}

}  // namespace warpmsm::codec
