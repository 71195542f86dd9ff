#include <utility>

#include "api/access.hpp"
#include "api/arguments.hpp"
#include "api/host_copies.hpp"
#include "api/registry.hpp"
#include "core/table.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "io/table_file.hpp"

namespace warpmsm {

struct Bases::State {
  /// `source` is what a core::Table is made from.
  template <class... Source>
  State(const api::GroupEntry& group_entry, const Options& options,
        std::unique_ptr<core::Backend> backend, const Source&... source)
      : entry(group_entry),
        group(entry.name),
        device(backend->device()),
        scalar_format(checked_scalar_format(entry, options)),
        settings(api::settings_from(options)),
        table(entry.info(), std::move(backend), source..., settings) {}

  static std::string checked_scalar_format(const api::GroupEntry& entry, const Options& options) {
    core::scalar_format(entry.info(), options.scalar_format);
    return options.scalar_format;
  }

  api::HostCopies copies(void* stream = nullptr) const {
    return api::HostCopies(table.backend().gpu(), stream);
  }

  core::Row row(Bytes scalars, std::size_t offset, std::string_view format,
                api::HostCopies& copies) const {
    const auto view =
        api::view_scalars(entry.info(), scalars, format.empty() ? scalar_format : format);
    if (offset > table.size() || view.size > table.size() - offset) {
      core::refuse("length mismatch: ", view.size, " scalars at offset ", offset,
                   ", but there are ", table.size(), " bases");
    }
    return {copies.within_reach(view), offset};
  }

  const api::GroupEntry& entry;
  std::string group;
  std::string device;
  std::string scalar_format;
  core::Settings settings;
  core::Table table;
};

Bases::Bases(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Bases::Bases(std::string_view group, Bytes points, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const core::PointView view = api::view_points(entry.info(), points, options.point_format);
  const core::Validation validation = core::validation(options.validate);
  const core::TableRequest request = api::table_request(options.precompute);
  auto backend = api::open_backend(entry, options.device, view.size, view.gpu);
  api::HostCopies copies(backend->gpu());
  state_ = std::make_shared<const State>(entry, options, std::move(backend),
                                         copies.within_reach(view), validation, request);
}

Bases::Bases(std::string_view group, const PointSet& points, const Options& options)
    : Bases(group, points.bytes(), api::with_format_of(points, group, options)) {}

Point Bases::msm(Bytes scalars, std::size_t offset, std::string_view scalar_format) const {
  api::HostCopies copies = state_->copies();
  const core::Row row = state_->row(scalars, offset, scalar_format, copies);
  return detail::Access::point(state_->entry,
                               state_->table.msm({&row, 1}, state_->settings).front());
}

std::vector<Point> Bases::msm_batch(const std::vector<Bytes>& rows,
                                    const std::vector<std::size_t>& offsets,
                                    std::string_view scalar_format) const {
  if (!offsets.empty() && offsets.size() != rows.size()) {
    core::refuse("length mismatch: ", rows.size(), " rows but ", offsets.size(), " offsets");
  }
  api::HostCopies copies = state_->copies();
  state_->row({}, 0, scalar_format, copies);  // A bad format is no one row's fault.
  std::vector<core::Row> checked;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t offset = offsets.empty() ? 0 : offsets[i];
    checked.push_back(
        core::in_row(i, [&] { return state_->row(rows[i], offset, scalar_format, copies); }));
  }
  std::vector<Point> points;
  for (core::RawPoint& raw : state_->table.msm(checked, state_->settings)) {
    points.push_back(detail::Access::point(state_->entry, std::move(raw)));
  }
  return points;
}

Future Bases::submit(Bytes scalars, void* stream, std::size_t offset,
                     std::string_view scalar_format) const try {
  struct Pending {  // Each member outlives the next.
    std::shared_ptr<const State> state;
    api::HostCopies copies;
    std::future<core::RawPoint> sum;
  };
  Pending pending{state_, state_->copies(stream), {}};
  core::Settings settings = state_->settings;
  settings.stream = stream;
  pending.sum =
      state_->table.submit(state_->row(scalars, offset, scalar_format, pending.copies), settings);
  return Future(std::async(
      std::launch::deferred,
      [](Pending job) { return detail::Access::point(job.state->entry, job.sum.get()); },
      std::move(pending)));
} catch (const std::exception&) {
  std::promise<Point> failure;
  failure.set_exception(std::current_exception());
  return Future(failure.get_future());
}

void Bases::save(const std::filesystem::path& path) const {
  io::save_table(path, state_->entry.info(), state_->table);
}

Bases Bases::load(const std::filesystem::path& path, const Options& options) {
  api::refuse_precompute(options, "load");
  if (!options.point_format.empty()) core::refuse("a saved table takes no point format");
  const core::Validation validation = core::validation(options.validate);
  const io::MappedFile mapped(path);
  const io::TableFile file = io::naming_file(path, [&] { return io::TableFile(mapped.bytes()); });
  const api::GroupEntry& entry = api::find_group(file.group());
  const core::Source source =
      io::naming_file(path, [&] { return file.source(entry.info(), validation); });
  if (source.table.has_table() && options.window != 0 && options.window != source.table.window) {
    core::refuse("the table was built for window ", source.table.window, ", not ", options.window);
  }
  const std::size_t bases = source.points.size / source.table.points_per_base();
  return Bases(std::make_shared<const State>(
      entry, options, api::open_backend(entry, options.device, bases), source));
}

Precompute Bases::precompute() const {
  const core::Recoding& table = state_->table.recoding();
  return table.bucket_set ? Precompute("bucket_set") : Precompute(table.positions);
}

const std::string& Bases::group() const { return state_->group; }
const std::string& Bases::device() const { return state_->device; }
std::size_t Bases::size() const { return state_->table.size(); }

}  // namespace warpmsm
