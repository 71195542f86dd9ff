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
