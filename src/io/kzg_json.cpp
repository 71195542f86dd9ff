// A KZG setup as JSON, under today's keys or the early ones.
#include <nlohmann/json.hpp>

#include "io/kzg_lists.hpp"
#include "util/text.hpp"

namespace warpmsm::io {
namespace {

using nlohmann::json;

KzgList list_in(const json& setup, const char* key, const char* early_key, std::size_t size) {
  const char* const name = setup.contains(key) ? key : early_key;
  if (!setup.contains(name)) return std::nullopt;
  const json& points = setup[name];
  if (!points.is_array()) util::refuse(name, " is not a list");
  std::vector<std::uint8_t> bytes;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!points[i].is_string()) util::refuse(name, " point ", i, " is not a string");
    const std::string_view digits = without_0x(points[i].get_ref<const std::string&>());
    if (digits.size() != 2 * size) {
      util::refuse(name, " point ", i, " has ", digits.size(), " characters, not ", 2 * size);
    }
    if (!append_hex(digits, bytes)) util::refuse(name, " point ", i, " is not hexadecimal");
  }
  return bytes;
}

}  // namespace

KzgLists read_kzg_json(std::string_view text) try {
  const json setup = json::parse(text);
  return {list_in(setup, "g1_lagrange", "setup_G1_lagrange", kKzgG1Bytes),
          list_in(setup, "g2_monomial", "setup_G2", kKzgG2Bytes),
          list_in(setup, "g1_monomial", "setup_G1", kKzgG1Bytes)};
} catch (const json::exception& error) {
  constexpr std::size_t kLongestCause = 300;  // It quotes the last token, however long.
  util::refuse("the JSON is malformed: ", std::string_view(error.what()).substr(0, kLongestCause));
}

}  // namespace warpmsm::io
