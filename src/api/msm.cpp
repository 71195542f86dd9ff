// The one-shot MSM.
#include <utility>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/registry.hpp"
#include "cuda/host_copies.hpp"
#include "util/text.hpp"

namespace warpmsm {

Point msm(std::string_view group, Bytes points, Bytes scalars, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const codec::PointView point_view = api::view_points(entry.info(), points, options.point_format);
  const codec::ScalarView scalar_view =
      api::view_scalars(entry.info(), scalars, options.scalar_format);
  if (point_view.size != scalar_view.size) {
    util::refuse("length mismatch: ", point_view.size, " points but ", scalar_view.size,
                 " scalars (each point taken as ", point_view.stride, " bytes)");
  }
  api::refuse_precompute(options, "msm");
  api::refuse_plus(options);
  const codec::Validation validation = api::validation_for(points, options.validate);
  core::Settings settings = api::settings_from(options);
  const auto backend = api::open_backend(entry, options.device, point_view.size,
                                         point_view.gpu ? point_view.gpu : scalar_view.gpu);
  if (point_view.size == 0) return Point::identity(group);
  cuda::HostCopies copies(backend->gpu());
  util::ProgressTracker tracker(options.progress, point_view.size);
  settings.progress = tracker.progress();
  math::RawPoint sum = api::advising_on_format(entry.group, point_view, options.point_format, [&] {
    return backend->msm({copies.make_readable(point_view), validation},
                        {.scalars = copies.make_readable(scalar_view),
                         .known_lengths = api::known_lengths(scalars, scalar_view)},
                        settings);
  });
  tracker.finish();
  return detail::Access::point(entry, std::move(sum), validation);
}

Point msm(std::string_view group, const PointSet& points, Bytes scalars, const Options& options) {
  return msm(group, points.bytes(), scalars, api::with_format_of(points, group, options));
}

}  // namespace warpmsm
