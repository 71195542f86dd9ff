// Lists of products.
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/point_recoding.hpp"
#include "api/registry.hpp"
#include "cuda/host_copies.hpp"
#include "util/text.hpp"

namespace warpmsm {
namespace {

std::string_view format_of_addends(const Options& options) {
  return options.plus_format.empty() ? options.point_format : options.plus_format;
}

std::optional<codec::PointView> view_addends(const math::GroupInfo& group, const Options& options) {
  if (!options.plus) return std::nullopt;
  return util::refusing_at(
      [&] { return api::view_points(group, *options.plus, format_of_addends(options)); }, "plus");
}

/// Says which of the two lists has a bad point.
void multiply(const core::Backend& backend, const core::Group& group,
              const core::Products& products, const core::Settings& settings,
              const Options& options) {
  api::advising_on_format(group, products.source.points, options.point_format, [&] {
    try {
      backend.mul(products, settings);
    } catch (const core::BadAddend& bad) {
      const codec::PointView addends =
          products.addends.value().points;  // NOLINT(*-optional-access)
      util::refusing_at(
          [&] { api::refuse_with_advice(bad, group, addends, format_of_addends(options)); },
          "plus");
    }
  });
}

}  // namespace

std::size_t count_products(std::string_view group, Bytes points, Bytes scalars,
                           const Options& options) {
  const math::GroupInfo& info = api::find_group(group).info();
  const codec::PointView point_view = api::view_points(info, points, options.point_format);
  const std::size_t scalar_count = api::view_scalars(info, scalars, options.scalar_format).size;
  if (point_view.size != 1 && scalar_count != 1 && scalar_count != point_view.size) {
    util::refuse("length mismatch: ", point_view.size, " points but ", scalar_count,
                 " scalars, and neither is one (each point taken as ", point_view.stride,
                 " bytes)");
  }
  const std::size_t products = point_view.size == 1 ? scalar_count : point_view.size;
  const std::optional<codec::PointView> addends = view_addends(info, options);
  if (!addends || addends->size == 1 || addends->size == products) return products;
  if (products == 1) return addends->size;
  util::refuse("length mismatch: ", products, " products but ", addends->size,
               " points in plus, and neither is one");
}

void mul_into(void* out, std::size_t out_bytes, std::string_view out_format, std::string_view group,
              Bytes points, Bytes scalars, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const std::size_t count = count_products(group, points, scalars, options);
  const codec::PointView point_view = api::view_points(entry.info(), points, options.point_format);
  const codec::ScalarView scalar_view =
      api::view_scalars(entry.info(), scalars, options.scalar_format);
  const codec::PointFormat format = codec::point_format(entry.info(), out_format);
  if (out_bytes / format.bytes < count) {
    util::refuse("the output has ", out_bytes, " bytes, and needs ", count, " times ",
                 format.bytes);
  }
  if (count > 0 && out == nullptr) util::refuse("the output's data must not be NULL");
  api::refuse_precompute(options, "mul");
  if (options.window != 0) util::refuse("mul takes no window");
  if (options.method != Options{}.method) util::refuse("mul takes no method");
  const codec::Validation validation = api::validation_for(points, options.validate);
  core::Settings settings = api::settings_from(options);
  const std::optional<codec::PointView> addends = view_addends(entry.info(), options);
  std::optional<int> input_gpu = point_view.gpu ? point_view.gpu : scalar_view.gpu;
  if (!input_gpu && addends) input_gpu = addends->gpu;
  const auto backend = api::open_backend(entry, options.device, count, input_gpu);
  if (count == 0) return;

  util::ProgressTracker tracker(options.progress, count);
  settings.progress = tracker.progress();
  const std::size_t raw_bytes = entry.info().raw_point_bytes();
  std::vector<std::uint8_t> to_convert(out_format == "raw" ? 0 : count * raw_bytes);
  auto* const encoded = static_cast<std::uint8_t*>(out);
  std::uint8_t* const raw = to_convert.empty() ? encoded : to_convert.data();
  cuda::HostCopies copies(backend->gpu());
  core::Products products{{copies.make_readable(point_view), validation},
                          copies.make_readable(scalar_view),
                          count,
                          raw};
  if (addends) {
    products.addends =
        core::Source{copies.make_readable(*addends),
                     api::validation_for(options.plus.value_or(Bytes()), options.validate)};
  }
  if (scalar_view.size == 1) {
    cuda::HostCopies on_host(std::nullopt);
    products.chain = entry.group.chain(on_host.make_readable(scalar_view).data, scalar_view.format,
                                       count >= backend->products_to_search());
  }
  multiply(*backend, entry.group, products, settings, options);
  if (!to_convert.empty()) {
    api::recode_points(entry, {raw, count, codec::point_format(entry.info(), "raw")},
                       codec::Validation::kNone, format, encoded, settings.threads);
  }
  tracker.finish();
}

std::vector<std::uint8_t> mul(std::string_view group, Bytes points, Bytes scalars,
                              const Options& options) {
  std::vector<std::uint8_t> products(count_products(group, points, scalars, options) *
                                     point_bytes(group));
  mul_into(products.data(), products.size(), "raw", group, points, scalars, options);
  return products;
}

std::vector<std::uint8_t> mul(std::string_view group, const PointSet& points, Bytes scalars,
                              const Options& options) {
  Options of_set = api::with_format_of(points, group, options);
  if (format_of_addends(options).empty()) of_set.plus_format = "raw";
  return mul(group, points.bytes(), scalars, of_set);
}

}  // namespace warpmsm
