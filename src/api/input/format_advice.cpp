#include "api/input/format_advice.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cuda/host_copies.hpp"
#include "util/text.hpp"

namespace warpmsm::api {
namespace {

constexpr std::size_t kSampledPoints = 32;

/// Up to half of all strings decompress to a point, so a few that do are no evidence.
constexpr std::size_t kMinCompressedPoints = 8;

/// The same memory as points of another format, if it could be that.
std::optional<codec::PointView> reread(codec::PointView points, codec::PointFormat format) {
  const std::size_t before = points.format.bytes;
  const std::size_t each = format.bytes;
  points.format = format;
  if (each == before) return points;
  if (points.stride != before || points.size * before % each != 0) return std::nullopt;
  points.size = points.size * before / each;
  points.stride = each;
  if (format.compressed && points.size < kMinCompressedPoints) return std::nullopt;
  return points;
}

/// Whether the first points decode, and the one at `bad_byte`. Infinity alone is no evidence, since
/// some formats take almost anything for it.
bool decodes(const core::Group& group, codec::PointView points, std::size_t bad_byte) {
  bool has_finite_point = false;
  for (const codec::PointView& part : {points.slice(0, std::min(points.size, kSampledPoints)),
                                       points.slice(bad_byte / points.stride, 1)}) {
    cuda::HostCopies copies(std::nullopt);
    const codec::PointView sample = copies.make_readable(part);
    for (std::size_t i = 0; i < sample.size; ++i) {
      const auto fault = group.check(sample[i], sample.format, codec::Validation::kOnCurve);
      if (fault != codec::PointFault::kNone) return false;
      has_finite_point |= group.decode(sample[i], sample.format, codec::Validation::kNone) !=
                          group.info().identity();
    }
  }
  return has_finite_point;
}

}  // namespace

void refuse_with_advice(const codec::BadPoint& bad, const core::Group& group,
                        codec::PointView points, std::string_view format) {
  if (bad.fault == codec::PointFault::kOutsideSubgroup) util::refuse(bad.what());
  std::vector<codec::PointFormat> tried{points.format};
  std::string others;
  for (const auto& [name, layout] : codec::point_formats(group.info())) {
    if (std::ranges::count(tried, layout) != 0) continue;
    tried.push_back(layout);
    const auto other = reread(points, layout);
    if (!other || !decodes(group, *other, bad.index * points.stride)) continue;
    others +=
        util::concat(others.empty() ? "; the first points do decode as '" : " or as '", name, "'");
    if (!layout.compressed) break;  // Any other such would give the same points.
  }
  util::refuse(bad.what(), " when read as '", format.empty() ? "raw" : format, "'", others);
}

}  // namespace warpmsm::api
