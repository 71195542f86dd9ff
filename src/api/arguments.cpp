#include "api/arguments.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "api/registry.hpp"
#include "core/text.hpp"

namespace warpmsm::api {
namespace {

/// The cores that this process may use, which in a container may be few of the machine's.
int available_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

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

}  // namespace

core::PointView view_points(const core::GroupInfo& group, Bytes bytes, const Options& options) {
  const std::string name = options.point_format.empty() ? "raw" : options.point_format;
  return view(bytes, core::point_format(group, name), name, "points");
}

core::ScalarView view_scalars(const core::GroupInfo& group, Bytes bytes, std::string_view format) {
  return view(bytes, core::scalar_format(group, format), format, "scalars");
}

core::Settings settings_from(const Options& options) {
  if (options.threads < 0) core::refuse("threads must be positive, not ", options.threads);
  if (options.window != 0 &&
      (options.window < core::kMinWindow || options.window > core::kMaxWindow)) {
    core::refuse("window must be from ", core::kMinWindow, " to ", core::kMaxWindow, ", not ",
                 options.window);
  }
  return {.threads = options.threads != 0 ? options.threads : available_cores(),
          .overrides = {.window = options.window}};
}

core::TableRequest table_request(const Precompute& precompute) {
  if (const int* points = std::get_if<int>(&precompute)) {
    if (*points < 1)
      core::refuse("precompute must be at least 1 point for each base, not ", *points);
    return {.points = *points};
  }
  const auto& name = std::get<std::string>(precompute);
  if (name == "auto") return {core::TableRequest::Kind::kAuto};
  if (name == "bucket_set") return {core::TableRequest::Kind::kBucketSet};
  core::refuse("unknown precompute '", name, "': expected auto, bucket_set or a number of points");
}

void refuse_precompute(const Options& options, std::string_view call) {
  if (options.precompute != Options{}.precompute) {
    core::refuse(call, " builds no table: precompute is for the constructor of Bases");
  }
}

Options with_format_of(const PointSet& points, std::string_view group, Options options) {
  if (find_group(group).name != points.group()) {
    core::refuse("the point set belongs to ", points.group(), ", not to ", group);
  }
  if (!options.point_format.empty() && options.point_format != points.format()) {
    core::refuse("the point set has the format '", points.format(), "', not '",
                 options.point_format, "'");
  }
  options.point_format = points.format();
  return options;
}

}  // namespace warpmsm::api
