// Wording shared by error messages.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace warpmsm::util {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

/// Reports bad input.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw std::invalid_argument(concat(parts...));
}

/// Runs `work`, and puts `place` before the cause of any bad input that it finds.
template <class Work, class... Parts>
auto refusing_at(const Work& work, const Parts&... place) {
  try {
    return work();
  } catch (const std::invalid_argument& error) {
    refuse(place..., ": ", error.what());
  }
}

template <class Work>
auto in_row(std::size_t row, const Work& work) {
  return refusing_at(work, "row ", row);
}

template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

/// The entry of `table` whose `name` member matches. Otherwise the error lists the choices.
template <class Table>
const auto& find_named(const Table& table, std::string_view kind, std::string_view name) {
  for (const auto& entry : table) {
    if (entry.name == name) return entry;
  }
  std::string choices;
  for (const auto& entry : table) choices += concat(choices.empty() ? "" : ", ", entry.name);
  refuse("unknown ", kind, " '", name, "': expected one of ", choices);
}

}  // namespace warpmsm::util
