#include "warpmsm/point.hpp"

#include <iterator>
#include <utility>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/registry.hpp"
#include "cuda/host_copies.hpp"
#include "util/text.hpp"

namespace warpmsm {

Point::Point(std::string_view group, std::vector<std::uint8_t> raw, bool is_known_member)
    : group_(group), raw_(std::move(raw)), is_known_member_(is_known_member) {}

Point Point::from_bytes(std::string_view group, Bytes data, std::string_view format,
                        std::string_view validate) {
  const api::GroupEntry& entry = api::find_group(group);
  const codec::PointFormat layout = codec::point_format(entry.info(), format);
  const auto spacing = detail::Access::spacing(data);
  if (spacing ? spacing->count != 1 : std::cmp_not_equal(data.size(), layout.bytes)) {
    util::refuse("a ", format, " point of ", group, " has ", layout.bytes, " bytes, not ",
                 data.size());
  }
  cuda::HostCopies copies(std::nullopt);
  const codec::PointView view = copies.make_readable(api::view_points(entry.info(), data, format));
  const core::Source source{view, api::validation_for(data, validate)};
  math::RawPoint raw = api::advising_on_format(entry.group, view, format, [&] {
    return entry.group.decode(view.data, layout, source.validation);
  });
  if (source.needs_subgroup_test(entry.info())) {
    const codec::PointView decoded = api::view_points(entry.info(), raw, "raw");
    entry.open_cpu(entry.group)->import({decoded, source.validation}, {});
  }
  return detail::Access::point(entry, std::move(raw), source.validation);
}

Point Point::generator(std::string_view group) {
  return {group, api::find_group(group).group.generator(), true};
}

Point Point::identity(std::string_view group) {
  return {group, api::find_group(group).info().identity(), true};
}

std::vector<std::uint8_t> Point::to_bytes(std::string_view format) const {
  const api::GroupEntry& entry = api::find_group(group_);
  const codec::PointFormat layout = codec::point_format(entry.info(), format);
  std::vector<std::uint8_t> bytes(layout.bytes);
  entry.group.recode({raw_.data(), 1, codec::point_format(entry.info(), "raw")},
                     codec::Validation::kNone, layout, bytes.data());
  return bytes;
}

bool Point::is_identity() const { return raw_ == api::find_group(group_).info().identity(); }

std::vector<std::uint8_t> Point::x() const {
  return {raw_.begin(), raw_.begin() + std::ssize(raw_) / 2};
}

std::vector<std::uint8_t> Point::y() const {
  return {raw_.begin() + std::ssize(raw_) / 2, raw_.end()};
}

Point Point::operator+(const Point& other) const {
  if (group_ != other.group_) {
    util::refuse("cannot add a point of ", other.group_, " to one of ", group_);
  }
  return {group_, api::find_group(group_).group.add(raw_, other.raw_),
          is_known_member_ && other.is_known_member_};
}

Point Point::operator-(const Point& other) const { return *this + -other; }

Point Point::operator-() const {
  return {group_, api::find_group(group_).group.negative(raw_), is_known_member_};
}

Point Point::times(Bytes scalar, std::string_view scalar_format) const {
  const Options options{.scalar_format = std::string(scalar_format), .device = "cpu", .threads = 1};
  if (const std::size_t count = count_products(group_, raw_, scalar, options); count != 1) {
    util::refuse("a point is multiplied by one scalar, not by ", count);
  }
  const Bytes point = is_known_member_ ? Bytes(raw_).of_known_members() : Bytes(raw_);
  return {group_, mul(group_, point, scalar, options), true};
}

}  // namespace warpmsm
