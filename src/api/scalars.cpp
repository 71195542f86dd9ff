#include "warpmsm/scalars.hpp"

#include <cstring>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "cuda/host_copies.hpp"
#include "util/parallel.hpp"

namespace warpmsm {
namespace {

core::KeptScalars keep_on_host(const core::Group& group, codec::ScalarView scalars, int threads) {
  constexpr std::size_t kScalarsPerTask = 1 << 14;
  const bool is_plain = scalars.format.is_plain();
  const std::size_t bytes = scalars.format.bytes;
  const auto memory = std::make_shared<std::vector<std::uint8_t>>(scalars.size * bytes);
  util::parallel_ranges(
      scalars.size, kScalarsPerTask, threads, [&](std::size_t begin, std::size_t end) {
        if (!is_plain)
          return group.decode_scalars(scalars.slice(begin, end - begin), &(*memory)[begin * bytes]);
        for (std::size_t i = begin; i < end; ++i)
          std::memcpy(&(*memory)[i * bytes], scalars[i], bytes);
      });
  const codec::ScalarFormat format =
      is_plain ? scalars.format : codec::scalar_format(group.info(), "raw");
  core::KeptScalars kept{{memory->data(), scalars.size, format}, memory, {}};
  kept.lengths = group.lengths_of(kept.view, kept.sample());
  return kept;
}

}  // namespace

Scalars::Scalars(std::string_view group, Bytes data, const Options& options) {
  util::refuse_call_from_callback();
  const api::GroupEntry& entry = api::find_group(group);
  const codec::ScalarView given = api::view_scalars(entry.info(), data, options.scalar_format);
  const int threads = api::settings_from(options).threads;
  const std::optional<int> gpu =
      api::open_backend(entry, options.device, given.size, given.gpu)->gpu();
  cuda::HostCopies copies(gpu);
  const codec::ScalarView readable = copies.make_readable(given);

  const auto known = std::make_shared<detail::KnownScalars>();
  known->order = order(group);
  known->is_kept = true;
  known->kept = gpu && given.size != 0
                    ? cuda::keep_scalars(entry.group, entry.kernels, *gpu, readable, threads)
                    : keep_on_host(entry.group, readable, threads);
  known->group = group;
  known->device = gpu ? util::concat("cuda:", *gpu) : "cpu";
  const codec::ScalarView& view = known->kept.view;
  const Bytes bytes(view.data, view.size * view.stride);
  bytes_ = detail::Access::knowing(view.gpu ? bytes.on_gpu() : bytes, *known);
  known_ = known;
}

std::size_t Scalars::element_bytes() const { return known_->kept.view.stride; }
const std::string& Scalars::group() const { return known_->group; }
const std::string& Scalars::device() const { return known_->device; }

Scalars Scalars::slice(std::size_t offset, std::size_t count) const {
  Scalars part = *this;
  part.bytes_ = detail::Access::slice(bytes_, element_bytes(), offset, count, "scalars");
  return part;
}

}  // namespace warpmsm
