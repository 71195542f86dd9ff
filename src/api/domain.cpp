#include "warpmsm/domain.hpp"

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/transform_arguments.hpp"
#include "api/point_transform.hpp"
#include "cuda/host_copies.hpp"

namespace warpmsm {

struct Domain::State {
  State(std::string_view group_name, std::size_t size, const DomainOptions& options)
      : entry(api::find_group(group_name)),
        group(entry.name),
        roots(api::roots_from(entry.group, size, options)),
        root(reinterpret_cast<const std::uint8_t*>(&roots.root),
             reinterpret_cast<const std::uint8_t*>(&roots.root) + entry.info().scalar_bytes),
        settings(api::settings_from({.threads = options.threads})) {
    util::refuse_call_from_callback();
    backend = api::open_backend(entry, options.device, size);
    device = backend->device();
    if (device.find(',') != std::string::npos)
      util::refuse("a domain lies on one device, not on '", device, "'");
    field = backend->open_field();
    transformer = field->prepare(roots, settings);
  }

  Scalars made_here(core::KeptScalars kept) const {
    return detail::Access::scalars(entry, std::move(kept), backend->gpu(), settings.threads);
  }

  Scalars transform(Bytes values, const NttOptions& options, bool is_inverse) const {
    util::refuse_call_from_callback();
    const core::Transform asked = api::transform_from(entry.group, options, is_inverse);
    const codec::ScalarView input = api::view_scalars(entry.info(), values, options.scalar_format);
    const std::uint64_t count = api::count_results(roots, asked, input.size, "scalars", true);
    if (count == 0) return made_here({{nullptr, 0, entry.group.field().raw_format()}, nullptr, {}});
    cuda::HostCopies copies(backend->gpu());
    return made_here(transformer->run(asked, copies.make_readable(input), count, settings));
  }

  void transform_in_place(const Values& values, const NttOptions& options, bool is_inverse) const {
    util::refuse_call_from_callback();
    const core::Transform asked = api::transform_from(entry.group, options, is_inverse);
    if (options.scalar_format != "raw" && options.scalar_format != "montgomery") {
      util::refuse("a transform in place takes raw or montgomery values, not '",
                   options.scalar_format, "'");
    }
    const Bytes bytes = Bytes::strided(values.data, values.count, entry.info().scalar_bytes);
    const codec::ScalarView view =
        api::view_scalars(entry.info(), values.on_gpu ? bytes.on_gpu() : bytes, "raw");
    if (api::count_results(roots, asked, view.size, "scalars", false) == 0) return;
    if (view.gpu && view.gpu != backend->gpu()) {
      util::refuse("the values are on cuda:", *view.gpu, ", but the domain is on ", device);
    }
    if (view.gpu && reinterpret_cast<std::uintptr_t>(values.data) % 16 != 0) {
      util::refuse("on a GPU, the values' address must be a multiple of 16");
    }
    if (!view.gpu && values.stream != nullptr) util::refuse("a stream is only for values on a GPU");
    core::Settings on_stream = settings;
    on_stream.stream = values.stream;
    transformer->run_in_place(
        asked, {static_cast<std::uint8_t*>(values.data), values.count, values.on_gpu}, on_stream);
  }

  PointSet transform(const PointSet& points, const NttOptions& options, bool is_inverse) const {
    const core::Transform asked = api::transform_from(entry.group, options, is_inverse);
    return api::transform_points({entry, *backend, roots, settings}, asked, points, options);
  }

  const api::GroupEntry& entry;
  std::string group;
  core::Roots roots;
  FieldConstant root;
  core::Settings settings;
  std::unique_ptr<core::Backend> backend;
  std::string device;
  std::unique_ptr<core::FieldBackend> field;
  std::unique_ptr<core::Transformer> transformer;
};

Domain::Domain(std::string_view group, std::size_t size, const DomainOptions& options)
    : state_(std::make_shared<State>(group, size, options)) {}

std::size_t Domain::size() const { return state_->roots.size(); }
const FieldConstant& Domain::root() const { return state_->root; }
const std::string& Domain::group() const { return state_->group; }
const std::string& Domain::device() const { return state_->device; }

Scalars Domain::elements() const {
  util::refuse_call_from_callback();
  const core::ScalarField& field = state_->entry.group.field();
  const auto operand =
      core::BitProducts::powers(field, state_->roots.root, state_->roots.log, true).operand(field);
  return state_->made_here(state_->field->compute(
      {core::VectorOperation::kProductsByBits, size(), core::view_raw(field, operand)},
      state_->settings));
}

Scalars Domain::ntt(Bytes values, const NttOptions& options) const {
  return state_->transform(values, options, false);
}
Scalars Domain::intt(Bytes values, const NttOptions& options) const {
  return state_->transform(values, options, true);
}

void Domain::ntt_in_place(const Values& values, const NttOptions& options) const {
  state_->transform_in_place(values, options, false);
}
void Domain::intt_in_place(const Values& values, const NttOptions& options) const {
  state_->transform_in_place(values, options, true);
}

PointSet Domain::ntt_points(const PointSet& points, const NttOptions& options) const {
  return state_->transform(points, options, false);
}
PointSet Domain::intt_points(const PointSet& points, const NttOptions& options) const {
  return state_->transform(points, options, true);
}

}  // namespace warpmsm
