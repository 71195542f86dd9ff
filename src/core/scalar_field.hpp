// Arithmetic on single scalars, behind an interface, for code that is compiled once for all fields.
#pragma once

#include <cstddef>
#include <cstdint>

#include "codec/formats.hpp"
#include "math/field/big_int.hpp"

namespace warpmsm::core {

/// A plain integer below r, in enough words for any field. Its first bytes are the raw format.
using Element = math::Integer<12>;

class ScalarField {
 public:
  struct Constants {
    Element order;
    /// R mod r. A product by it gives an element's Montgomery form.
    Element radix;
    Element generator;
    /// The exponent of 2 in r - 1, which bounds the size of a transform.
    int two_adicity;
    int bytes;
  };

  explicit ScalarField(const Constants& constants) : constants_(constants) {}

  const Constants& constants() const { return constants_; }
  codec::ScalarFormat raw_format() const { return {.bytes = constants_.bytes}; }

  virtual Element multiply(const Element& a, const Element& b) const = 0;
  virtual Element power(const Element& base, const Element& exponent) const = 0;
  /// Zero for zero.
  virtual Element inverse(const Element& a) const = 0;

  virtual Element sum(codec::ScalarView scalars) const = 0;

  /// Writes scalars end to end, each below r, in a format that is as wide as r.
  virtual void recode(codec::ScalarView scalars, codec::ScalarFormat format,
                      std::uint8_t* to) const = 0;

  /// The index of the first scalar whose bytes stand for r or more, or for less than 0, or else
  /// their number.
  virtual std::size_t first_not_canonical(codec::ScalarView scalars) const = 0;

 protected:
  ~ScalarField() = default;

 private:
  Constants constants_;
};

}  // namespace warpmsm::core
