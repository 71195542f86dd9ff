// The point decoders. The input is the group's name and the format's, a line each, and the point.
#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "fuzz.hpp"
#include "warpmsm/warpmsm.hpp"

void warpmsm::fuzz::try_input(std::span<const std::uint8_t> input) {
  std::istringstream lines(std::string(input.begin(), input.end()));
  std::string group;
  std::string format;
  if (!std::getline(lines, group) || !std::getline(lines, format) || lines.eof()) return;
  const auto bytes = input.subspan(lines.tellg());

  const Bases unchecked(group, bytes,
                        {.point_format = format, .device = "cpu", .validate = "none"});
  const Point point = Point::from_bytes(group, bytes, format);

  // A point has one encoding, except where a format has bytes that mean nothing.
  const std::vector<std::uint8_t> again = point.to_bytes(format);
  require(std::ranges::equal(again, bytes) || format == "arkworks_0_5" ||
          format == "barretenberg" || format == "arkworks_uncompressed" ||
          format == "arkworks_0_3_uncompressed" || format == "jacobian" || format == "projective");
  require(Point::from_bytes(group, again, format) == point);
}
