#include "io/zeroed_points.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace warpmsm::io {
namespace {

void require_finite_range(const Points& points, std::size_t first, std::size_t count,
                          std::string_view label) {
  for (std::size_t i = first; i < std::min(first + count, points.size()); ++i) {
    if (!is_zeroed(points[i])) continue;
    util::refuse(
        label, " has only zeros for point ", i,
        ", which cannot be infinity: the file is damaged, or its download was interrupted");
  }
}

}  // namespace

bool is_zeroed(ByteSpan point) {
  return std::ranges::all_of(point, [](std::uint8_t byte) { return byte == 0; });
}

void require_finite(const Points& points, std::string_view label) {
  require_finite_range(points, 0, points.size(), label);
}

void require_lagrange_basis(const Points& points, std::size_t first, std::size_t count,
                            const Points& powers, std::string_view label) {
  const bool tau_is_one =
      powers.size() >= 2 && !is_zeroed(powers[0]) && std::ranges::equal(powers[0], powers[1]);
  require_finite_range(points, first, tau_is_one ? 1 : count, label);
}

}  // namespace warpmsm::io
