// The C functions on bases and futures.
#include <utility>
#include <vector>

#include "api/c/c_arguments.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

struct warpmsm_bases {  // NOLINT(readability-identifier-naming)
  explicit warpmsm_bases(Bases made)
      : bases(std::move(made)),
        precompute(std::visit([](const auto& value) { return util::concat(value); },
                              bases.precompute())) {}

  Bases bases;
  std::string precompute;
};

struct warpmsm_future {  // NOLINT(readability-identifier-naming)
  Future future;
  std::string group;
};

namespace {

const Bases& open(const warpmsm_bases* handle) { return required(handle, "the bases")->bases; }

/// The scalars of each row, and the format that all but kept ones share.
std::pair<std::vector<Bytes>, std::string> rows_from(std::string_view group,
                                                     const warpmsm_input* row, size_t count) {
  std::vector<Bytes> views;
  std::string format;
  std::size_t first_named = 0;
  for (; views.size() < count; row = next_input(row)) {
    const Input input = util::in_row(views.size(), [&] { return scalars_from(group, row); });
    if (!format.empty() && !input.is_kept && input.format != format) {
      util::refuse("row ", views.size(), " has the format '", input.format, "', but row ",
                   first_named, " has '", format, "'");
    }
    if (format.empty() && !input.is_kept) {
      format = input.format;
      first_named = views.size();
    }
    views.push_back(input.bytes);
  }
  return {views, format};
}

/// NULL is no scalars.
std::pair<std::optional<Bytes>, std::string> any_scalars_from(std::string_view group,
                                                              const warpmsm_input* scalars) {
  if (scalars == nullptr) return {};
  const Input input = scalars_from(group, scalars);
  return {input.bytes, input.format};
}

}  // namespace

warpmsm_status warpmsm_bases_new(const char* group, const warpmsm_input* points,
                                 const warpmsm_options* options, warpmsm_bases** bases,
                                 warpmsm_error* error) {
  return guarded(error, [&] {
    *required(bases, "the place for the bases") = nullptr;
    const Input input = points_from(required(group, "the group"), points);
    Options settings = options_from(options);
    settings.point_format = input.format;
    *bases = new warpmsm_bases(Bases(group, input.bytes, settings));
  });
}

warpmsm_status warpmsm_bases_load(const char* path, const warpmsm_options* options,
                                  warpmsm_bases** bases, warpmsm_error* error) {
  return guarded(error, [&] {
    *required(bases, "the place for the bases") = nullptr;
    *bases = new warpmsm_bases(Bases::load(required(path, "the path"), options_from(options)));
  });
}

warpmsm_status warpmsm_bases_save(const warpmsm_bases* bases, const char* path,
                                  warpmsm_error* error) {
  return guarded(error, [&] { open(bases).save(required(path, "the path")); });
}

void warpmsm_bases_free(warpmsm_bases* bases) { delete bases; }

size_t warpmsm_bases_size(const warpmsm_bases* bases) {
  return bases != nullptr ? bases->bases.size() : 0;
}

const char* warpmsm_bases_group(const warpmsm_bases* bases) {
  return bases != nullptr ? bases->bases.group().c_str() : nullptr;
}

const char* warpmsm_bases_device(const warpmsm_bases* bases) {
  return bases != nullptr ? bases->bases.device().c_str() : nullptr;
}

const char* warpmsm_bases_precompute(const warpmsm_bases* bases) {
  return bases != nullptr ? bases->precompute.c_str() : nullptr;
}

warpmsm_status warpmsm_bases_msm(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                 size_t offset, const warpmsm_output* sum, warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(open(bases).group(), sum);
    const Input input = scalars_from(open(bases).group(), scalars);
    output.append(open(bases).msm(input.bytes, offset, input.format));
  });
}

warpmsm_status warpmsm_bases_msm_batch(const warpmsm_bases* bases, const warpmsm_input* rows,
                                       const size_t* offsets, size_t row_count,
                                       const warpmsm_output* sums, warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(open(bases).group(), sums, row_count);
    const auto [views, format] = rows_from(open(bases).group(), rows, row_count);
    const std::vector<size_t> starts(offsets, offsets == nullptr ? nullptr : offsets + row_count);
    for (const Point& sum : open(bases).msm_batch(views, starts, format)) output.append(sum);
  });
}

warpmsm_status warpmsm_bases_submit(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                    void* stream, size_t offset, warpmsm_future** future,
                                    warpmsm_error* error) {
  return guarded(error, [&] {
    *required(future, "the place for the future") = nullptr;
    const std::string& group = open(bases).group();
    const Input input = scalars_from(group, scalars);
    *future =
        new warpmsm_future{open(bases).submit(input.bytes, stream, offset, input.format), group};
  });
}

warpmsm_status warpmsm_bases_msm_indexed(const warpmsm_bases* bases, const warpmsm_input* scalars,
                                         const warpmsm_input* indices, const warpmsm_output* sum,
                                         warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(open(bases).group(), sum);
    const auto [factors, format] = any_scalars_from(open(bases).group(), scalars);
    output.append(open(bases).msm_indexed(factors, indices_from(indices), format));
  });
}

warpmsm_status warpmsm_bases_msm_batch_indexed(const warpmsm_bases* bases,
                                               const warpmsm_input* rows,
                                               const warpmsm_input* indices, size_t row_count,
                                               const warpmsm_output* sums, warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(open(bases).group(), sums, row_count);
    const auto [views, format] =
        rows_from(open(bases).group(), rows, rows != nullptr ? row_count : 0);
    std::vector<Indices> lists;
    for (const auto* list = indices; lists.size() < row_count; list = next_input(list)) {
      lists.push_back(util::in_row(lists.size(), [&] { return indices_from(list); }));
    }
    for (const Point& sum : open(bases).msm_batch_indexed(views, lists, format)) output.append(sum);
  });
}

warpmsm_status warpmsm_bases_submit_indexed(const warpmsm_bases* bases,
                                            const warpmsm_input* scalars,
                                            const warpmsm_input* indices, void* stream,
                                            warpmsm_future** future, warpmsm_error* error) {
  return guarded(error, [&] {
    *required(future, "the place for the future") = nullptr;
    const std::string& group = open(bases).group();
    const auto [factors, format] = any_scalars_from(group, scalars);
    *future = new warpmsm_future{
        open(bases).submit_indexed(factors, indices_from(indices), stream, format), group};
  });
}

int warpmsm_future_done(const warpmsm_future* future) {
  return future == nullptr || future->future.done() ? 1 : 0;
}

warpmsm_status warpmsm_future_result(const warpmsm_future* future, const warpmsm_output* sum,
                                     warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(required(future, "the future")->group, sum);
    output.append(future->future.result());
  });
}

void warpmsm_future_free(warpmsm_future* future) { delete future; }
