#include "api/input/arguments.hpp"

#include <algorithm>

#include "api/access.hpp"
#include "api/input/witness_field.hpp"
#include "api/registry.hpp"
#include "util/cores.hpp"
#include "util/text.hpp"

namespace warpmsm::api {
namespace {

static_assert(kMaxTerms == plan::kMaxTerms);

int gpu_holding(const void* address, std::string_view elements) {
  if (const std::optional<int> gpu = cuda::gpu_holding(address)) return *gpu;
  util::refuse("the ", elements, " are said to be on a GPU, but their address is not in one");
}

template <class Format>
codec::View<Format> view(Bytes bytes, Format format, std::string_view format_name,
                         std::string_view elements) {
  codec::View<Format> result{bytes.data(), bytes.size() / format.bytes, format};
  if (const auto spacing = detail::Access::spacing(bytes)) {
    if (spacing->stride < result.stride) {
      util::refuse("the ", elements, " have a stride of ", spacing->stride,
                   " bytes, which is below ", format.bytes, ", the size of one in the ",
                   format_name, " format");
    }
    if (spacing->count > PTRDIFF_MAX / spacing->stride) {
      util::refuse(spacing->count, " ", elements, " at a stride of ", spacing->stride,
                   " exceed any memory");
    }
    result.size = spacing->count;
    result.stride = spacing->stride;
  } else if (bytes.size() % format.bytes != 0) {
    util::refuse("the ", elements, " have a length of ", bytes.size(),
                 " bytes, which is not a multiple of ", format.bytes, ", the size of one in the ",
                 format_name, " format");
  }
  require_within_limit(result.size, elements);
  if (result.size == 0) return result;
  if (result.data == nullptr) util::refuse("the ", elements, " are null");
  if (detail::Access::is_on_gpu(bytes)) result.gpu = gpu_holding(result.data, elements);
  return result;
}

}  // namespace

void require_within_limit(std::size_t count, std::string_view elements) {
  if (count > plan::kMaxTerms) {
    util::refuse(count, " ", elements, " are more than the limit of 2^40");
  }
}

codec::PointView view_points(const math::GroupInfo& group, Bytes bytes, std::string_view format) {
  if (format.empty()) format = "raw";
  return view(bytes, codec::point_format(group, format), format, "points");
}

codec::Validation validation_for(Bytes points, std::string_view validate) {
  const codec::Validation asked = codec::validation(validate);
  return detail::Access::are_known_members(points) ? codec::Validation::kKnownMembers : asked;
}

codec::ScalarView view_scalars(const math::GroupInfo& group, Bytes bytes, std::string_view format) {
  const codec::ScalarFormat named = codec::scalar_format(group, format);
  const detail::KnownScalars* known = detail::Access::known(bytes);
  if (known != nullptr &&
      !std::ranges::equal(std::as_bytes(std::span(known->order)), std::as_bytes(group.order))) {
    if (known->is_kept)
      util::refuse("the scalars are those of ", known->group, ", whose order is not that of ",
                   group.name);
    require_field_of(group.name, field_name(known->order));
  }
  if (known == nullptr || !known->is_kept) return view(bytes, named, format, "scalars");
  const codec::ScalarView& kept = known->kept.view;
  const std::size_t count = bytes.size() / kept.stride;
  return {bytes.data(), count, kept.format, kept.stride, count != 0 ? kept.gpu : std::nullopt};
}

std::optional<std::span<const int>> known_lengths(Bytes scalars, codec::ScalarView view) {
  const detail::KnownScalars* known = detail::Access::known(scalars);
  if (known == nullptr || !known->is_kept) return std::nullopt;
  core::KeptScalars& kept = known->kept;
  if (!kept.view.gpu) {
    std::call_once(known->sampled, [&] {
      kept.lengths = find_group(known->group).group.lengths_of(kept.view, kept.sample());
    });
  }
  return kept.lengths_of(view);
}

codec::ScalarView view_indices(const Indices& indices) {
  const std::string& format = detail::Access::format(indices);
  return view(detail::Access::bytes(indices), codec::index_format(format), format, "indices");
}

std::span<const std::uint8_t> view_file(Bytes file) {
  if (detail::Access::spacing(file) || detail::Access::is_on_gpu(file)) {
    util::refuse("a file's bytes must lie together, in the host's memory");
  }
  if (file.data() == nullptr && file.size() != 0) util::refuse("the file's bytes are null");
  return {file.data(), file.size()};
}

core::Settings settings_from(const Options& options) {
  if (options.threads < 0) util::refuse("threads must be positive, not ", options.threads);
  if (options.window != 0 &&
      (options.window < plan::kMinWindow || options.window > plan::kMaxWindow)) {
    util::refuse("window must be from ", plan::kMinWindow, " to ", plan::kMaxWindow, ", not ",
                 options.window);
  }
  return {.threads = options.threads != 0 ? options.threads : util::available_cores(),
          .overrides = {.window = options.window, .gpu_method = plan::gpu_method(options.method)},
          .memory_limit = options.memory_limit != 0 ? options.memory_limit : plan::kNoLimit};
}

plan::TableRequest table_request(const Options& options) {
  using Kind = plan::TableRequest::Kind;
  if (const int* points = std::get_if<int>(&options.precompute)) {
    if (*points < 1) {
      util::refuse("precompute must be at least 1 point for each base, not ", *points);
    }
    return {Kind::kPoints, *points, options.row_length};
  }
  const auto& name = std::get<std::string>(options.precompute);
  if (name == "auto") return {Kind::kAuto, 1, options.row_length};
  if (name == "bucket_set") return {Kind::kBucketSet, 1, options.row_length};
  util::refuse("unknown precompute '", name, "': expected auto, bucket_set or a number of points");
}

void refuse_precompute(const Options& options, std::string_view call) {
  if (options.precompute != Options{}.precompute) {
    util::refuse(call, " builds no table: precompute is for the constructor of Bases");
  }
  refuse_row_length(options);
}

void refuse_row_length(const Options& options) {
  if (options.row_length != 0) util::refuse("row_length is only for the constructor of Bases");
}

void refuse_plus(const Options& options) {
  if (options.plus) util::refuse("plus is only for mul");
}

Options with_format_of(const PointSet& points, std::string_view group, Options options) {
  if (find_group(group).name != points.group()) {
    util::refuse("the point set belongs to ", points.group(), ", not to ", group);
  }
  if (!options.point_format.empty() && options.point_format != points.format()) {
    util::refuse("the point set has the format '", points.format(), "', not '",
                 options.point_format, "'");
  }
  options.point_format = points.format();
  return options;
}

}  // namespace warpmsm::api
