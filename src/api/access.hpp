// The side of the public values that users cannot reach.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "api/input/known_scalars.hpp"
#include "api/registry.hpp"
#include "io/elements.hpp"
#include "util/text.hpp"
#include "warpmsm/io.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::detail {

struct Access {
  /// Whether points that have passed that validation lie in the subgroup.
  static bool proves_membership(const api::GroupEntry& group, codec::Validation validation) {
    return validation >=
           (group.info().has_cofactor ? codec::Validation::kSubgroup : codec::Validation::kOnCurve);
  }

  /// `of_input` is the validation that holds for the points that it came from.
  static Point point(const api::GroupEntry& group, std::span<const std::uint8_t> raw,
                     codec::Validation of_input) {
    Point point(group.group.points(), proves_membership(group, of_input));
    point.arithmetic_->decode(raw.data(), {}, codec::Validation::kNone, point.coordinates_);
    return point;
  }

  static const core::PointArithmetic& arithmetic(const Point& point) { return *point.arithmetic_; }
  static PointCoordinates& coordinates(Point& point) { return point.coordinates_; }

  /// `file` holds the bytes, unless they hold themselves.
  static PointSet set_of(const io::Points& points, const io::Contents& file) {
    PointSet set;
    set.group_ = points.group;
    set.format_ = points.format;
    set.stride_ = points.bytes_each;
    set.bytes_ = points.bytes;
    set.owner_ = points.owner ? points.owner : file.owner;
    return set;
  }

  static ScalarSet set_of(const io::Witness& witness, const io::Contents& file) {
    ScalarSet set;
    set.stride_ = witness.order.size();
    const auto known = std::make_shared<KnownScalars>();
    known->order.assign(witness.order.begin(), witness.order.end());
    known->file = file.owner;
    set.bytes_ = knowing(witness.bytes, *known);
    set.owner_ = known;
    return set;
  }

  static Scalars scalars(const api::GroupEntry& group, core::KeptScalars kept,
                         std::optional<int> gpu, int threads) {
    const auto known = std::make_shared<KnownScalars>();
    known->order = order(group.name);
    known->is_kept = true;
    known->kept = std::move(kept);
    known->group = group.name;
    known->device = gpu ? util::concat("cuda:", *gpu) : "cpu";
    known->threads = threads;
    const codec::ScalarView& view = known->kept.view;
    const Bytes bytes(view.data, view.size * view.stride);
    Scalars made;
    made.bytes_ = knowing(view.gpu ? bytes.on_gpu() : bytes, *known);
    made.known_ = known;
    return made;
  }

  /// Raw points that hold themselves.
  static PointSet set_of(const api::GroupEntry& group, std::vector<std::uint8_t> raw,
                         bool are_known_members) {
    const auto owner = std::make_shared<const std::vector<std::uint8_t>>(std::move(raw));
    PointSet set = set_of({*owner, group.info().raw_point_bytes(), group.name, "raw", owner}, {});
    set.bytes_.are_known_members_ = are_known_members;
    return set;
  }

  static Bytes knowing(Bytes bytes, const KnownScalars& known) {
    bytes.known_ = &known;
    return bytes;
  }

  /// Some of a set's elements, which are `stride` bytes apart.
  static Bytes slice(Bytes bytes, std::size_t stride, std::size_t offset, std::size_t count,
                     std::string_view elements) {
    const std::size_t size = bytes.size() / stride;
    if (offset > size || count > size - offset) {
      util::refuse(count, " ", elements, " at offset ", offset, " do not fit in a set of ", size);
    }
    bytes.data_ += offset * stride;
    bytes.size_ = count * stride;
    if (bytes.spacing_) bytes.spacing_->count = count;
    return bytes;
  }

  static auto spacing(Bytes bytes) { return bytes.spacing_; }
  static bool is_on_gpu(Bytes bytes) { return bytes.on_gpu_; }
  static bool are_known_members(Bytes bytes) { return bytes.are_known_members_; }
  static const KnownScalars* known(Bytes bytes) { return bytes.known_; }

  static const Bases::State& state(const Bases& bases) { return *bases.state_; }

  static Bytes bytes(const Indices& indices) { return indices.bytes_; }
  static const std::string& format(const Indices& indices) { return indices.format_; }
};

}  // namespace warpmsm::detail
