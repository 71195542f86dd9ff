#include <utility>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "api/input/format_advice.hpp"
#include "api/pending_sum.hpp"
#include "api/registry.hpp"
#include "core/table.hpp"
#include "cuda/host_copies.hpp"
#include "io/contents.hpp"
#include "io/files.hpp"
#include "io/table_file.hpp"
#include "util/forks.hpp"
#include "util/text.hpp"

namespace warpmsm {

struct Bases::State {
  /// Runs `work` with settings that report its progress, out of `total` terms.
  template <class Work>
  auto with_progress(std::size_t total, const Work& work) const {
    util::ProgressTracker tracker(progress, total);
    core::Settings watching = settings;
    watching.progress = tracker.progress();
    auto result = work(watching);
    tracker.finish();
    return result;
  }

  /// `source` is what a core::Table of that many bases is made from.
  template <class... Source>
  State(const api::GroupEntry& group_entry, const Options& options, std::size_t bases,
        const core::Backend& backend, const Source&... source)
      : entry(group_entry),
        group(entry.name),
        device(backend.device()),
        gpu(backend.gpu()),
        size(bases),
        scalar_format(options.scalar_format),
        settings(api::settings_from(options)),
        progress(options.progress) {
    codec::scalar_format(entry.info(), scalar_format);
    api::refuse_plus(options);
    const auto made = with_progress(size, [&](const core::Settings& watching) {
      return std::make_shared<const core::Table>(entry.info(), backend, source..., watching);
    });
    const plan::Recoding& recoding = made->recoding();
    precompute = recoding.bucket_set ? Precompute("bucket_set") : Precompute(recoding.positions);
    table.replace(made);
  }

  std::shared_ptr<const core::Table> open_table() const {
    auto open = table.get();
    if (!open) util::refuse("the bases are closed");
    return open;
  }

  api::RowMaker row_maker(std::string_view format, void* stream = nullptr) const {
    return {entry.info(), size, format.empty() ? scalar_format : format,
            cuda::HostCopies(gpu, stream)};
  }

  Future submit(const interop::Terms& terms, void* stream, std::string_view format) const {
    try {
      util::refuse_call_from_callback();
      api::RowMaker maker = row_maker(format, stream);
      const core::Row row = maker(terms);
      core::Settings on_stream = settings;
      on_stream.stream = stream;
      return Future(std::make_shared<detail::PendingSum>(entry, open_table(), std::move(maker), row,
                                                         on_stream));
    } catch (const std::exception&) {
      return Future(std::make_shared<detail::PendingSum>(std::current_exception()));
    }
  }

  std::vector<Point> msm(std::span<const core::Row> rows) const {
    const auto open = open_table();
    std::vector<Point> points;
    points.reserve(rows.size());
    for (math::RawPoint& raw :
         with_progress(core::terms_in(rows),
                       [&](const core::Settings& watching) { return open->msm(rows, watching); })) {
      points.push_back(detail::Access::point(entry, std::move(raw), open->validation()));
    }
    return points;
  }

  const api::GroupEntry& entry;
  std::string group;
  std::string device;
  std::optional<int> gpu;
  std::size_t size;
  std::string scalar_format;
  core::Settings settings;
  util::ProgressCallback progress;
  Precompute precompute;
  util::SharedValue<core::Table> table;  // Null once closed.
};

Bases::Bases(std::shared_ptr<State> state) : state_(std::move(state)) {}

Bases::Bases(std::string_view group, Bytes points, const Options& options) {
  const api::GroupEntry& entry = api::find_group(group);
  const codec::PointView view = api::view_points(entry.info(), points, options.point_format);
  const codec::Validation validation = api::validation_for(points, options.validate);
  const plan::TableRequest request = api::table_request(options);
  const auto backend = api::open_backend(entry, options.device, view.size, view.gpu);
  cuda::HostCopies copies(backend->gpu());
  state_ = api::advising_on_format(entry.group, view, options.point_format, [&] {
    return std::make_shared<State>(entry, options, view.size, *backend, copies.make_readable(view),
                                   validation, request);
  });
}

Bases::Bases(std::string_view group, const PointSet& points, const Options& options)
    : Bases(group, points.bytes(), api::with_format_of(points, group, options)) {}

Point interop::msm(const Bases& bases, const Terms& terms, std::string_view scalar_format) {
  const auto& state = detail::Access::state(bases);
  api::RowMaker maker = state.row_maker(scalar_format);
  const core::Row row = maker(terms);
  return state.msm({&row, 1}).front();
}

std::vector<Point> interop::msm_batch(const Bases& bases, const std::vector<Terms>& rows,
                                      std::string_view scalar_format) {
  const auto& state = detail::Access::state(bases);
  api::RowMaker maker = state.row_maker(scalar_format);
  std::vector<core::Row> checked;
  checked.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].scalars.has_value() != rows[0].scalars.has_value() ||
        rows[i].indices.has_value() != rows[0].indices.has_value()) {
      util::refuse("row ", i, " is of another kind than row 0");
    }
    checked.push_back(util::in_row(i, [&] { return maker(rows[i]); }));
    if (auto& indices = checked.back().indices) indices->row = i;
  }
  return state.msm(checked);
}

Future interop::submit(const Bases& bases, const Terms& terms, void* stream,
                       std::string_view scalar_format) {
  return detail::Access::state(bases).submit(terms, stream, scalar_format);
}

Point Bases::msm(Bytes scalars, std::size_t offset, std::string_view scalar_format) const {
  return interop::msm(*this, {scalars, offset}, scalar_format);
}

Point Bases::msm_indexed(std::optional<Bytes> scalars, const Indices& indices,
                         std::string_view scalar_format) const {
  return interop::msm(*this, {scalars, 0, indices}, scalar_format);
}

std::vector<Point> Bases::msm_batch(const std::vector<Bytes>& rows,
                                    const std::vector<std::size_t>& offsets,
                                    std::string_view scalar_format) const {
  if (!offsets.empty() && offsets.size() != rows.size()) {
    util::refuse("length mismatch: ", rows.size(), " rows but ", offsets.size(), " offsets");
  }
  std::vector<interop::Terms> terms(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    terms[i] = {rows[i], offsets.empty() ? 0 : offsets[i]};
  return interop::msm_batch(*this, terms, scalar_format);
}

std::vector<Point> Bases::msm_batch_indexed(const std::vector<Bytes>& rows,
                                            const std::vector<Indices>& indices,
                                            std::string_view scalar_format) const {
  if (!rows.empty() && rows.size() != indices.size()) {
    util::refuse("length mismatch: ", rows.size(), " rows but ", indices.size(),
                 " lists of indices");
  }
  std::vector<interop::Terms> terms(indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    terms[i] = {rows.empty() ? std::nullopt : std::optional(rows[i]), 0, indices[i]};
  }
  return interop::msm_batch(*this, terms, scalar_format);
}

Future Bases::submit(Bytes scalars, void* stream, std::size_t offset,
                     std::string_view scalar_format) const {
  return state_->submit({scalars, offset}, stream, scalar_format);
}

Future Bases::submit_indexed(std::optional<Bytes> scalars, const Indices& indices, void* stream,
                             std::string_view scalar_format) const {
  return state_->submit({scalars, 0, indices}, stream, scalar_format);
}

void Bases::save(const std::filesystem::path& path) const {
  const auto table = state_->open_table();
  util::ProgressTracker tracker(state_->progress, size());
  io::save_table(path, state_->entry.info(), *table, tracker.progress());
  tracker.finish();
}

void Bases::close() { state_->table.replace(nullptr); }

Bases Bases::load(const std::filesystem::path& path, const Options& options) {
  api::refuse_precompute(options, "load");
  if (!options.point_format.empty()) util::refuse("a saved table takes no point format");
  const codec::Validation validation = codec::validation(options.validate);
  io::refuse_special_file("cannot read", path);
  // A copy, so that what passes the checksum is what is used, whatever happens to the file.
  const io::Contents contents = io::copy_file(path, io::table_bytes);
  const io::TableFile file = io::naming_file(path, [&] { return io::TableFile(contents.bytes); });
  const api::GroupEntry& entry = api::find_group(file.group());
  const core::Source source =
      io::naming_file(path, [&] { return file.source(entry.info(), validation); });
  if (source.table.has_table() && options.window != 0 && options.window != source.table.window) {
    util::refuse("the table was built for window ", source.table.window, ", not ", options.window);
  }
  return Bases(std::make_shared<State>(entry, options, source.bases(),
                                       *api::open_backend(entry, options.device, source.bases()),
                                       source));
}

Precompute Bases::precompute() const { return state_->precompute; }
const std::string& Bases::group() const { return state_->group; }
const std::string& Bases::device() const { return state_->device; }
std::size_t Bases::size() const { return state_->size; }

}  // namespace warpmsm
