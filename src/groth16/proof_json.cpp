// A proof and its public values as snarkjs writes them, in strings of decimal digits.
#include <algorithm>
#include <ranges>
#include <span>

#include "util/text.hpp"
#include "warpmsm/groth16.hpp"
#include "warpmsm/groups.hpp"

namespace warpmsm {
namespace {

/// A JSON string, for a little-endian integer.
std::string in_decimal(std::span<const std::uint8_t> integer) {
  std::vector<std::uint8_t> rest(integer.begin(), integer.end());
  std::string digits;
  do {
    int remainder = 0;
    for (std::uint8_t& byte : std::views::reverse(rest)) {
      remainder = remainder * 256 + byte;
      byte = remainder / 10;
      remainder %= 10;
    }
    digits += static_cast<char>('0' + remainder);
    while (!rest.empty() && rest.back() == 0) rest.pop_back();
  } while (!rest.empty());
  std::ranges::reverse(digits);
  return '"' + digits + '"';
}

/// A JSON array, for integers of `each` bytes that lie end to end.
std::string list_in_decimal(std::span<const std::uint8_t> integers, std::size_t each) {
  std::string list = "[";
  for (std::size_t at = 0; at + each <= integers.size(); at += each)
    list += (at == 0 ? "" : ", ") + in_decimal(integers.subspan(at, each));
  return list + "]";
}

/// It is projective, with z = 1. No point of a proof is the identity.
std::string point_in_json(const Point& point) {
  const auto coordinate = [&](std::span<const std::uint8_t> raw) {
    return coordinate_degree(point.group()) == 1 ? in_decimal(raw)
                                                 : list_in_decimal(raw, raw.size() / 2);
  };
  std::vector<std::uint8_t> one(point.x().size());
  one.front() = 1;
  return util::concat('[', coordinate(point.x()), ", ", coordinate(point.y()), ", ",
                      coordinate(one), ']');
}

}  // namespace

std::string Groth16Proof::to_json() const {
  return util::concat("{\n \"pi_a\": ", point_in_json(a), ",\n \"pi_b\": ", point_in_json(b),
                      ",\n \"pi_c\": ", point_in_json(c),
                      ",\n \"protocol\": \"groth16\",\n \"curve\": \"",
                      a.group() == "bn254_g1" ? "bn128" : "bls12381", "\"\n}\n");
}

std::string Groth16Proof::public_to_json() const {
  return list_in_decimal(public_values, scalar_bytes(a.group(), "raw")) + '\n';
}

}  // namespace warpmsm
