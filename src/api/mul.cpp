#include "api/mul.hpp"

#include "api/arguments.hpp"
#include "api/host_copies.hpp"
#include "api/registry.hpp"
#include "core/text.hpp"

namespace warpmsm {

void api::mul_into(std::string_view group, Bytes points, Bytes scalars, const Options& options,
                   const std::function<std::uint8_t*(std::size_t)>& find_room) {
  const GroupEntry& entry = find_group(group);
  const core::PointView point_view = view_points(entry.info(), points, options.point_format);
  const core::ScalarView scalar_view = view_scalars(entry.info(), scalars, options.scalar_format);
  const std::size_t count = point_view.size == 1 ? scalar_view.size : point_view.size;
  if (scalar_view.size != count && scalar_view.size != 1) {
    core::refuse("length mismatch: ", point_view.size, " points but ", scalar_view.size,
                 " scalars, and neither is one (each point taken as ", point_view.stride,
                 " bytes)");
  }
  refuse_precompute(options, "mul");
  if (options.window != 0) core::refuse("mul takes no window");
  const core::Validation validation = core::validation(options.validate);
  core::Settings settings = settings_from(options);
  const auto backend =
      open_backend(entry, options.device, count, point_view.gpu ? point_view.gpu : scalar_view.gpu);
  std::uint8_t* const raw = find_room(count);
  if (count == 0) return;

  HostCopies copies(backend->gpu());
  HostCopies for_recoding(std::nullopt);
  core::ProgressTracker tracker(options.progress, count);
  settings.progress = tracker.progress();
  backend->mul({{copies.within_reach(point_view), validation},
                (scalar_view.size == 1 ? for_recoding : copies).within_reach(scalar_view),
                count,
                raw},
               settings);
  tracker.finish();
}

std::vector<std::uint8_t> mul(std::string_view group, Bytes points, Bytes scalars,
                              const Options& options) {
  std::vector<std::uint8_t> products;
  api::mul_into(group, points, scalars, options, [&](std::size_t count) {
    products.resize(count * api::find_group(group).info().raw_point_bytes());
    return products.data();
  });
  return products;
}

std::vector<std::uint8_t> mul(std::string_view group, const PointSet& points, Bytes scalars,
                              const Options& options) {
  return mul(group, points.bytes(), scalars, api::with_format_of(points, group, options));
}

}  // namespace warpmsm
