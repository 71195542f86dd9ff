#include "api/point_transform.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/input/transform_arguments.hpp"
#include "cuda/host_copies.hpp"
#include "host/host_field.hpp"
#include "util/bit_reversal.hpp"

namespace warpmsm::api {
namespace {

using Raw = std::vector<std::uint8_t>;

class PointTransform {
 public:
  PointTransform(const PointDomain& domain, const core::Transform& transform, std::uint64_t count)
      : domain_(domain),
        group_(domain.entry.group),
        field_(group_.field()),
        transform_(transform),
        count_(count) {}

  Raw run(const core::Source& source, const util::Progress& progress) const {
    const int log = domain_.roots.log;
    // The levels always leave bit-reversed order, as a transform from natural order does.
    core::Transform by_levels = transform_;
    by_levels.from_natural_order = transform_.is_inverse || transform_.from_natural_order;
    const auto scales = core::BitProducts::scales(field_, log, by_levels);
    // Scaling takes a product for each point, and a level for every second one.
    const std::size_t all = log + (scales ? 2 : 0) + 1;
    const bool scales_first = scales && !transform_.is_inverse;

    Raw points = interleave(scaled(source, scales_first ? *scales : core::BitProducts{},
                                   progress.part(scales_first ? 3 : 1, all)));
    if (log > 0) run_levels(points, progress.part(log, all));
    if (scales && transform_.is_inverse) {
      const core::Source sums{{points.data(), count_, codec::point_format(group_.info(), "raw")},
                              std::min(source.validation, codec::Validation::kOnCurve)};
      points = scaled(sums, *scales, progress.part(2, all));
    }
    if (!transform_.to_natural_order) return points;
    return gathered(points,
                    [&](std::uint64_t i) { return i >> log << log | util::reverse_bits(i, log); });
  }

 private:
  /// The list's items for `count` positions, in rows.
  Raw items_of(const core::BitProducts& list, std::uint64_t count) const {
    const Raw operand = list.operand(field_);
    const core::KeptScalars row = domain_.entry.open_cpu(group_)->open_field()->compute(
        {core::VectorOperation::kProductsByBits, list.size(), core::view_raw(field_, operand)},
        domain_.settings);
    Raw items(count * row.view.stride);
    for (std::uint64_t i = 0; i < count; ++i)
      std::memcpy(&items[i * row.view.stride], row.view[i % list.size()], row.view.stride);
    return items;
  }

  /// It also decodes and checks the points, and pads a short row with the identity.
  Raw scaled(const core::Source& source, const core::BitProducts& scales,
             const util::Progress& progress) const {
    const std::size_t given = source.points.size;
    const math::RawPoint identity = group_.info().identity();
    Raw raw(count_ * identity.size());
    for (std::uint64_t i = given; i < count_; ++i)
      std::ranges::copy(identity, &raw[i * identity.size()]);
    const Raw scalars = items_of(scales, scales.factors.empty() ? 1 : given);
    core::Products products{source, core::view_raw(field_, scalars), given, raw.data()};
    if (products.scalars.size == 1)
      products.chain = group_.chain(scalars.data(), field_.raw_format(), false);
    domain_.backend.mul(products, with(progress));
    return raw;
  }

  /// Puts the rows in natural order, and then side by side.
  Raw interleave(const Raw& points) const {
    const int log = domain_.roots.log;
    const std::uint64_t rows = count_ >> log;
    return gathered(points, [&](std::uint64_t i) {
      return i % rows << log |
             (transform_.from_natural_order ? i / rows : util::reverse_bits(i / rows, log));
    });
  }

  void run_levels(Raw& points, const util::Progress& progress) const {
    core::Roots roots = domain_.roots;
    if (transform_.is_inverse) roots.root = field_.inverse(roots.root);
    const core::BitProducts list = core::BitProducts::twiddles(field_, roots);
    const Raw twiddles = items_of(list, list.size());
    domain_.backend.transform_points(
        {points.data(), count_, roots.log, core::view_raw(field_, twiddles)}, with(progress));
  }

  /// Place i gets the point at source_of(i).
  Raw gathered(const Raw& points, const auto& source_of) const {
    const std::size_t each = group_.info().raw_point_bytes();
    Raw result(points.size());
    for (std::uint64_t i = 0; i < count_; ++i)
      std::memcpy(&result[i * each], &points[source_of(i) * each], each);
    return result;
  }

  core::Settings with(const util::Progress& progress) const {
    core::Settings settings = domain_.settings;
    settings.progress = progress;
    return settings;
  }

  const PointDomain& domain_;
  const core::Group& group_;
  const core::ScalarField& field_;
  const core::Transform& transform_;
  std::uint64_t count_;
};

}  // namespace

PointSet transform_points(const PointDomain& domain, const core::Transform& transform,
                          const PointSet& points, const NttOptions& options) {
  const GroupEntry& entry = domain.entry;
  const std::string format = with_format_of(points, entry.name, {}).point_format;
  const codec::PointView view = view_points(entry.info(), points.bytes(), format);
  const codec::Validation validation = validation_for(points.bytes(), options.validate);
  const std::uint64_t count = count_results(domain.roots, transform, view.size, "points", true);
  // A level on the CPU holds the points, their results, and a product for every second one.
  host::require_room("a transform of points of length", count,
                     count * entry.info().raw_point_bytes() / 2 * 5);
  util::ProgressTracker tracker(options.progress, count);
  cuda::HostCopies copies(domain.backend.gpu());
  Raw results;
  if (count > 0) {
    results = advising_on_format(entry.group, view, format, [&] {
      return PointTransform(domain, transform, count)
          .run({copies.make_readable(view), validation}, tracker.progress());
    });
  }
  tracker.finish();
  return detail::Access::set_of(entry, std::move(results),
                                validation >= codec::Validation::kSubgroup);
}

}  // namespace warpmsm::api
