#include "warpmsm/point.hpp"

#include <cstring>
#include <iterator>
#include <utility>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/registry.hpp"
#include "core/point_arithmetic.hpp"
#include "cuda/host_copies.hpp"
#include "util/text.hpp"
#include "warpmsm/interop.hpp"

namespace warpmsm {
namespace {

/// Throws a codec::BadPoint unless the point lies on the curve and in the subgroup.
void require_member(const api::GroupEntry& entry, codec::PointView point) {
  entry.open_cpu(entry.group)->import({point, codec::Validation::kSubgroup}, {});
}

}  // namespace

Point::Point(const core::PointArithmetic& arithmetic, bool is_known_member)
    : arithmetic_(&arithmetic), is_known_member_(is_known_member) {}

Point::Point(const Point& other) noexcept { *this = other; }

Point& Point::operator=(const Point& other) noexcept {
  if (this == &other) return *this;
  arithmetic_ = other.arithmetic_;
  is_known_member_ = other.is_known_member_;
  std::memcpy(coordinates_.bytes, other.coordinates_.bytes, arithmetic_->info().sum_bytes());
  return *this;
}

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
  Point point(entry.group.points(), detail::Access::proves_membership(entry, source.validation));
  api::advising_on_format(entry.group, view, format, [&] {
    point.arithmetic_->decode(view.data, layout, source.validation, point.coordinates_);
  });
  if (source.needs_subgroup_test(entry.info())) {
    const math::RawPoint raw = point.to_bytes();
    require_member(entry, api::view_points(entry.info(), raw, "raw"));
  }
  return point;
}

Point Point::generator(std::string_view group) {
  Point point(api::find_group(group).group.points(), true);
  point.arithmetic_->set_generator(point.coordinates_);
  return point;
}

Point Point::identity(std::string_view group) {
  Point point(api::find_group(group).group.points(), true);
  point.arithmetic_->set_identity(point.coordinates_);
  return point;
}

std::vector<std::uint8_t> Point::to_bytes(std::string_view format) const {
  const codec::PointFormat layout = codec::point_format(arithmetic_->info(), format);
  std::vector<std::uint8_t> bytes(layout.bytes);
  arithmetic_->encode(coordinates_, layout, bytes.data());
  return bytes;
}

const std::string& Point::group() const { return arithmetic_->name(); }

bool Point::is_identity() const { return arithmetic_->is_identity(coordinates_); }

std::vector<std::uint8_t> Point::x() const {
  const math::RawPoint raw = to_bytes();
  return {raw.begin(), raw.begin() + std::ssize(raw) / 2};
}

std::vector<std::uint8_t> Point::y() const {
  const math::RawPoint raw = to_bytes();
  return {raw.begin() + std::ssize(raw) / 2, raw.end()};
}

Point Point::operator+(const Point& other) const {
  if (arithmetic_ != other.arithmetic_) {
    util::refuse("cannot add a point of ", other.group(), " to one of ", group());
  }
  Point sum(*arithmetic_, is_known_member_ && other.is_known_member_);
  arithmetic_->add(coordinates_, other.coordinates_, sum.coordinates_);
  return sum;
}

Point Point::operator-(const Point& other) const { return *this + -other; }

Point Point::operator-() const {
  Point negative(*arithmetic_, is_known_member_);
  arithmetic_->negate(coordinates_, negative.coordinates_);
  return negative;
}

bool Point::operator==(const Point& other) const {
  return arithmetic_ == other.arithmetic_ &&
         arithmetic_->are_equal(coordinates_, other.coordinates_);
}

Point Point::times(Bytes scalar, std::string_view scalar_format) const {
  const codec::ScalarView view = api::view_scalars(arithmetic_->info(), scalar, scalar_format);
  if (view.size != 1) util::refuse("a point is multiplied by one scalar, not by ", view.size);
  if (!is_known_member_) {
    const api::GroupEntry& entry = api::find_group(group());
    const math::RawPoint raw = to_bytes();
    const codec::PointView untested = api::view_points(entry.info(), raw, "raw");
    api::advising_on_format(entry.group, untested, {}, [&] { require_member(entry, untested); });
  }
  cuda::HostCopies copies(std::nullopt);
  Point product(*arithmetic_, true);
  arithmetic_->multiply(coordinates_, copies.make_readable(view).data, view.format,
                        product.coordinates_);
  return product;
}

void interop::make_affine(Point* const* points, std::size_t count) {
  if (count == 0) return;
  const core::PointArithmetic& arithmetic = detail::Access::arithmetic(*points[0]);
  std::vector<detail::PointCoordinates*> coordinates(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (&detail::Access::arithmetic(*points[i]) != &arithmetic) {
      util::refuse("the point at index ", i, " belongs to ", points[i]->group(), ", not to ",
                   arithmetic.name());
    }
    coordinates[i] = &detail::Access::coordinates(*points[i]);
  }
  arithmetic.make_affine(coordinates);
}

}  // namespace warpmsm
