// msm and Bases: check the arguments, then hand over to a back end.
#include "api/access.hpp"
#include "api/registry.hpp"
#include "api/settings.hpp"
#include "core/text.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm {
namespace {

template <class Format>
core::View<Format> view(Bytes bytes, Format format, std::string_view format_name,
                        std::string_view elements) {
  if (bytes.size() % format.stride != 0) {
    core::refuse("the ", elements, " have a length of ", bytes.size(),
                 " bytes, which is not a multiple of ", format.stride, ", the size of one in the ",
                 format_name, " format");
  }
  if (bytes.data() == nullptr && bytes.size() != 0) core::refuse("the ", elements, " are null");
  return {bytes.data(), bytes.size() / format.stride, format};
}

core::PointView view_points(const api::GroupEntry& group, Bytes bytes, const Options& options) {
  const std::string name = options.point_format.empty() ? "raw" : options.point_format;
  return view(bytes, core::point_format(group.info(), name), name, "points");
}

core::ScalarView view_scalars(const api::GroupEntry& group, Bytes bytes, std::string_view name) {
  return view(bytes, core::scalar_format(group.info(), name), name, "scalars");
}

Options with_format_of(const PointSet& points, std::string_view group, Options options) {
  if (api::find_group(group).name != points.group()) {
    core::refuse("the point set belongs to ", points.group(), ", not to ", group);
  }
  if (!options.point_format.empty() && options.point_format != points.format()) {
    core::refuse("the point set has the format '", points.format(), "', not '",
                 options.point_format, "'");
  }
  options.point_format = points.format();
  return options;
}

}  // namespace

Point msm(std::string_view group, Bytes points, Bytes scalars, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const core::PointView point_view = view_points(entry, points, options);
  const core::ScalarView scalar_view = view_scalars(entry, scalars, options.scalar_format);
  if (point_view.size != scalar_view.size) {
    core::refuse("length mismatch: ", point_view.size, " points but ", scalar_view.size,
                 " scalars (each point taken as ", point_view.format.stride, " bytes)");
  }
  const core::Validation validation = core::validation(options.validate);
  const core::Settings settings = api::settings_from(options);
  const auto backend = api::open_backend(entry, options.device, point_view.size);
  return detail::Access::point(entry, backend->msm(point_view, validation, scalar_view, settings));
}

Point msm(std::string_view group, const PointSet& points, Bytes scalars, const Options& options) {
  return msm(group, points.bytes(), scalars, with_format_of(points, group, options));
}

struct Bases::State {
  const api::GroupEntry& entry;
  std::string group;
  std::string device;
  std::string scalar_format;
  std::size_t size;
  core::Settings settings;
  std::unique_ptr<core::ResidentBases> resident;
};

Bases::Bases(std::string_view group, Bytes points, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const core::PointView point_view = view_points(entry, points, options);
  core::scalar_format(entry.info(), options.scalar_format);  // Refuse it now, not at first use.
  const core::Validation validation = core::validation(options.validate);
  const core::Settings settings = api::settings_from(options);
  const auto backend = api::open_backend(entry, options.device, point_view.size);
  state_ = std::make_shared<const State>(State{entry, std::string(group), backend->device(),
                                               options.scalar_format, point_view.size, settings,
                                               backend->import(point_view, validation, settings)});
}

Bases::Bases(std::string_view group, const PointSet& points, const Options& options)
    : Bases(group, points.bytes(), with_format_of(points, group, options)) {}

Point Bases::msm(Bytes scalars, std::size_t offset, std::string_view scalar_format) const {
  const core::ScalarView scalar_view = view_scalars(
      state_->entry, scalars, scalar_format.empty() ? state_->scalar_format : scalar_format);
  if (offset > size() || scalar_view.size > size() - offset) {
    core::refuse("length mismatch: ", scalar_view.size, " scalars at offset ", offset,
                 ", but there are ", size(), " bases");
  }
  return detail::Access::point(state_->entry,
                               state_->resident->msm(scalar_view, offset, state_->settings));
}

const std::string& Bases::group() const { return state_->group; }
const std::string& Bases::device() const { return state_->device; }
std::size_t Bases::size() const { return state_->size; }

}  // namespace warpmsm
