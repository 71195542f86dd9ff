// Lists of points or scalars that know their own format.
#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/point_recoding.hpp"
#include "api/registry.hpp"
#include "cuda/host_copies.hpp"
#include "util/cores.hpp"
#include "warpmsm/io.hpp"

namespace warpmsm {

PointSet::PointSet(std::string_view group, Bytes points, std::string_view format)
    : group_(group),
      format_(format.empty() ? "raw" : format),
      stride_(api::view_points(api::find_group(group).info(), points, format).stride),
      bytes_(points) {}

PointSet PointSet::slice(std::size_t offset, std::size_t count) const {
  PointSet part = *this;
  part.bytes_ = detail::Access::slice(bytes_, stride_, offset, count, "points");
  return part;
}

std::vector<std::uint8_t> PointSet::to_bytes(std::string_view format) const {
  const api::GroupEntry& entry = api::find_group(group_);
  const codec::PointFormat wanted = codec::point_format(entry.info(), format);
  cuda::HostCopies copies(std::nullopt);
  const codec::PointView points =
      copies.make_readable(api::view_points(entry.info(), bytes_, format_));
  std::vector<std::uint8_t> encoded(points.size * wanted.bytes);
  api::advising_on_format(entry.group, points, format_, [&] {
    api::recode_points(entry, points, codec::Validation::kOnCurve, wanted, encoded.data(),
                       util::available_cores());
  });
  return encoded;
}

ScalarSet ScalarSet::slice(std::size_t offset, std::size_t count) const {
  ScalarSet part = *this;
  part.bytes_ = detail::Access::slice(bytes_, stride_, offset, count, "scalars");
  return part;
}

std::vector<std::uint8_t> ScalarSet::order() const { return detail::Access::known(bytes_)->order; }

}  // namespace warpmsm
