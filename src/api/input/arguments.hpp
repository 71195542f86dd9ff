// Checks what users pass, and turns it into what the back ends take.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/backend.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::api {

/// Refuses more than the library can count.
void require_within_limit(std::size_t count, std::string_view elements);

/// An empty format is "raw".
codec::PointView view_points(const math::GroupInfo& group, Bytes bytes, std::string_view format);
codec::ScalarView view_scalars(const math::GroupInfo& group, Bytes bytes, std::string_view format);

/// For core::Row. `view` is that of `scalars`.
std::optional<std::span<const int>> known_lengths(Bytes scalars, codec::ScalarView view);

codec::ScalarView view_indices(const Indices& indices);

/// The contents of a file, in the caller's memory.
std::span<const std::uint8_t> view_file(Bytes file);

/// What the `validate` option asks of these points.
codec::Validation validation_for(Bytes points, std::string_view validate);

/// The options that tune a back end, with their defaults filled in.
core::Settings settings_from(const Options& options);

plan::TableRequest table_request(const Options& options);

/// For the calls that build no table. `call` names one in the error.
void refuse_precompute(const Options& options, std::string_view call);
void refuse_row_length(const Options& options);

void refuse_plus(const Options& options);

/// `options` with the point set's format, which they must not contradict.
Options with_format_of(const PointSet& points, std::string_view group, Options options);

}  // namespace warpmsm::api
