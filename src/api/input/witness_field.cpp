#include "api/input/witness_field.hpp"

#include <ranges>

#include "util/text.hpp"
#include "warpmsm/groups.hpp"

namespace warpmsm::api {

std::string field_name(std::span<const std::uint8_t> order) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string name = "0x";
  for (const std::uint8_t byte : std::views::reverse(order)) {
    name += {kDigits[byte / 16], kDigits[byte % 16]};
  }
  return name;
}

void require_field_of(std::string_view group, std::string_view field) {
  if (field_name(order(group)) == field) return;
  std::string owner = util::concat("the field of order ", field);
  for (const std::string& other : groups()) {
    if (field_name(order(other)) != field) continue;
    owner = "the scalar field of " + other;
    break;
  }
  util::refuse("the witness is in ", owner, ", not in that of ", group);
}

}  // namespace warpmsm::api
