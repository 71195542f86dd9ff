#include "core/transform.hpp"

#include <algorithm>
#include <cstring>

#include "core/field_backend.hpp"
#include "util/text.hpp"

namespace warpmsm::core {

BitProducts BitProducts::powers(const ScalarField& field, Element base, int log,
                                bool in_natural_order) {
  BitProducts list;
  for (int bit = 0; bit < log; ++bit, base = field.multiply(base, base))
    list.factors.push_back(base);
  if (!in_natural_order) std::ranges::reverse(list.factors);
  return list;
}

std::optional<BitProducts> BitProducts::scales(const ScalarField& field, int log,
                                               const Transform& transform) {
  const int bits = transform.coset == Element{1} ? 0 : log;
  if (!transform.is_inverse) {
    if (bits == 0) return std::nullopt;
    return powers(field, transform.coset, bits, transform.from_natural_order);
  }
  BitProducts list = bits == 0 ? BitProducts{}
                               : powers(field, field.inverse(transform.coset), bits,
                                        !transform.from_natural_order);
  // The size divides r - 1, so r - (r - 1) / size is its inverse.
  const Element& order = field.constants().order;
  list.first = log == 0 ? Element{1} : order - (order >> log);
  return list;
}

std::pair<BitProducts, BitProducts> BitProducts::halves() const {
  const auto middle = factors.begin() + std::ssize(factors) / 2;
  return {{first, {factors.begin(), middle}}, {{1}, {middle, factors.end()}}};
}

std::vector<std::uint8_t> BitProducts::operand(const ScalarField& field,
                                               const Element& multiplier) const {
  const std::size_t each = field.constants().bytes;
  std::vector<std::uint8_t> bytes((factors.size() + 1) * each);
  for (std::size_t i = 0; i <= factors.size(); ++i) {
    const Element value = i == 0 ? field.multiply(first, multiplier)
                                 : field.multiply(factors[i - 1], field.constants().radix);
    std::memcpy(&bytes[i * each], &value, each);
  }
  return bytes;
}

void refuse_zero(std::uint64_t index) {
  util::refuse("the scalar at index ", index, " is zero, which has no inverse");
}

}  // namespace warpmsm::core
