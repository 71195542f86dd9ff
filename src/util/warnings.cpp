#include "util/warnings.hpp"

#include <algorithm>

#include "util/forks.hpp"

namespace warpmsm::util {
namespace {

std::vector<std::string>& kept_warnings() {
  return made_once([] { return std::vector<std::string>(); });
}

}  // namespace

void warn(const std::string& message) {
  const auto lock = hold_off_forks();
  if (std::ranges::count(kept_warnings(), message) == 0) kept_warnings().push_back(message);
}

std::vector<std::string> warnings() {
  const auto lock = hold_off_forks();
  return kept_warnings();
}

}  // namespace warpmsm::util
