#pragma once

#include <cstring>

#include "codec/scalar_codec.hpp"
#include "core/scalar_field.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "math/field/powers.hpp"
#include "util/forks.hpp"

namespace warpmsm::core {

template <class Params>
class ScalarFieldOf final : public ScalarField {
  using Fr = math::Fp<Params, math::Limbs64>;
  using M = typename Fr::M;
  using Int = typename Fr::Int;
  static_assert(sizeof(Int) <= sizeof(Element));

 public:
  static const ScalarField& instance() {
    return util::made_once([] { return ScalarFieldOf(); });
  }

  Element multiply(const Element& a, const Element& b) const override {
    return plain(in_field(a) * in_field(b));
  }

  Element power(const Element& base, const Element& exponent) const override {
    return plain(math::power(in_field(base), math::convert<Int>(exponent)));
  }

  Element inverse(const Element& a) const override { return plain(math::inverse(in_field(a))); }

  /// Each column of words is added up on its own, and the whole is reduced once.
  Element sum(codec::ScalarView scalars) const override {
    constexpr int kWords = sizeof(Int) / sizeof(std::uint64_t);
    __uint128_t columns[kWords]{};
    const auto add = [&](const std::uint8_t* bytes) {
      WARPMSM_UNROLL
      for (int k = 0; k < kWords; ++k) columns[k] += math::load<std::uint64_t>(bytes + 8 * k);
    };
    if (!scalars.format.narrow && scalars.format.is_plain()) {
      for (std::size_t i = 0; i < scalars.size; ++i) add(scalars[i]);
    } else {
      for (std::size_t i = 0; i < scalars.size; ++i) {
        const Int value = codec::decode_scalar<Fr>(scalars[i], scalars.format);
        add(reinterpret_cast<const std::uint8_t*>(&value));
      }
    }
    math::BigInt<std::uint64_t, kWords> low;
    __uint128_t carry = 0;
    for (int k = 0; k < kWords; ++k, carry >>= 64) low[k] = carry += columns[k];
    const math::BigInt<std::uint64_t, 1> high{static_cast<std::uint64_t>(carry)};
    return plain(Fr::from_integer(math::convert<Int>(low)) +
                 Fr::from_integer(math::convert<Int>(high)) * Fr::template constant<M::kR>());
  }

  void recode(codec::ScalarView scalars, codec::ScalarFormat format,
              std::uint8_t* to) const override {
    for (std::size_t i = 0; i < scalars.size; ++i) {
      Int value = codec::decode_scalar<Fr>(scalars[i], scalars.format);
      if (format.montgomery) value = Fr::from_integer(value).to_montgomery();
      if (format.big_endian) value = math::reverse_bytes(value);
      std::memcpy(to + i * sizeof value, &value, sizeof value);
    }
  }

  std::size_t first_not_canonical(codec::ScalarView scalars) const override {
    const codec::ScalarFormat format = scalars.format;
    for (std::size_t i = 0; i < scalars.size; ++i) {
      if (format.narrow) {
        if (format.is_signed && scalars[i][format.bytes - 1] >= 0x80) return i;
        continue;
      }
      const auto words = math::load<Int>(scalars[i]);
      if (!((format.big_endian ? math::reverse_bytes(words) : words) < M::kValue)) return i;
    }
    return scalars.size;
  }

 private:
  ScalarFieldOf()
      : ScalarField({.order = math::convert<Element>(M::kValue),
                     .radix = math::convert<Element>(M::kR),
                     .generator = {Params::kGenerator},
                     .two_adicity = math::kTwoAdicity<M>,
                     .bytes = sizeof(Int)}) {}

  static Fr in_field(const Element& a) { return Fr::from_integer(math::convert<Int>(a)); }
  static Element plain(const Fr& a) { return math::convert<Element>(a.to_integer()); }
};

}  // namespace warpmsm::core
