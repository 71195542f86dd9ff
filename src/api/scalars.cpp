#include "warpmsm/scalars.hpp"

#include <cstring>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "cuda/host_copies.hpp"
#include "host/host_field.hpp"
#include "util/parallel.hpp"
#include "util/rounding.hpp"

namespace warpmsm {
namespace {

using core::VectorOperation;

constexpr std::size_t kScalarsPerTask = 1 << 14;

void recode(const core::Group& group, codec::ScalarView scalars, codec::ScalarFormat format,
            std::uint8_t* to, int threads) {
  util::parallel_ranges(scalars.size, kScalarsPerTask, threads,
                        [&](std::size_t begin, std::size_t end) {
                          if (!format.narrow)
                            return group.field().recode(scalars.slice(begin, end - begin), format,
                                                        to + begin * format.bytes);
                          for (std::size_t i = begin; i < end; ++i)
                            std::memcpy(to + i * format.bytes, scalars[i], format.bytes);
                        });
}

/// Narrow ones stay so, since an MSM plans for their width.
core::KeptScalars keep_on_host(const core::Group& group, codec::ScalarView scalars, int threads) {
  const codec::ScalarFormat format =
      scalars.format.narrow ? scalars.format : group.field().raw_format();
  return host::make_scalars(scalars.size, format,
                            [&](std::uint8_t* to) { recode(group, scalars, format, to, threads); });
}

void require_canonical(const core::ScalarField& field, codec::ScalarView given, int threads) {
  cuda::HostCopies copies(std::nullopt);
  const codec::ScalarView scalars = copies.make_readable(given);
  const std::size_t first = util::find_first(
      scalars.size, kScalarsPerTask, threads, {}, [&](std::size_t begin, std::size_t end) {
        return begin + field.first_not_canonical(scalars.slice(begin, end - begin));
      });
  if (first == scalars.size) return;
  util::refuse("the scalar at index ", first,
               " is not canonical: it must be at least 0 and below the order r");
}

std::vector<std::uint8_t> sum_on_host(const core::ScalarField& field, codec::ScalarView scalars,
                                      int threads) {
  constexpr std::size_t kInTask = 1 << 16;  // Fewer would not repay waking a thread.
  std::vector<core::Element> parts(util::divide_up(scalars.size, kInTask));
  util::parallel_ranges(scalars.size, kInTask, threads, [&](std::size_t begin, std::size_t end) {
    parts[begin / kInTask] = field.sum(scalars.slice(begin, end - begin));
  });
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(parts.data());
  if (parts.size() > 1)
    parts[0] = field.sum({bytes, parts.size(), field.raw_format(), sizeof(core::Element)});
  return {bytes, bytes + field.constants().bytes};
}

const detail::KnownScalars& known_of(const Scalars& scalars) {
  return *detail::Access::known(scalars);
}
const api::GroupEntry& group_of(const Scalars& scalars) { return api::find_group(scalars.group()); }

/// It refuses scalars of another order than the group's.
codec::ScalarView view_in(const api::GroupEntry& group, const Scalars& scalars) {
  return api::view_scalars(group.info(), scalars, "raw");
}

/// The results lie where `home` does.
Scalars compute(const Scalars& home, core::VectorJob job) {
  util::refuse_call_from_callback();
  const api::GroupEntry& group = group_of(home);
  const int threads = known_of(home).threads;
  const auto backend = api::open_backend(group, home.device(), job.count);
  cuda::HostCopies copies(backend->gpu());
  core::KeptScalars results{{nullptr, 0, group.group.field().raw_format()}, nullptr, {}};
  if (job.count > 0) {
    job.a = copies.make_readable(job.a);
    job.b = copies.make_readable(job.b);
    results = backend->open_field()->compute(job, {.threads = threads});
  }
  return detail::Access::scalars(group, std::move(results), backend->gpu(), threads);
}

Scalars combine(VectorOperation operation, const Scalars& a, const Scalars& b) {
  const codec::ScalarView first = view_in(group_of(a), a);
  const codec::ScalarView second = view_in(group_of(a), b);
  if (a.size() != b.size() && a.size() != 1 && b.size() != 1) {
    util::refuse("length mismatch: ", a.size(), " scalars and ", b.size(), ", and neither is one");
  }
  const bool follows_b = a.device() == "cpu" && (b.device() != "cpu" || a.size() == 1);
  return compute(follows_b ? b : a,
                 {operation, a.size() == 1 ? b.size() : a.size(), first, second});
}

}  // namespace

Scalars::Scalars(std::string_view group, Bytes data, const Options& options) {
  util::refuse_call_from_callback();
  const api::GroupEntry& entry = api::find_group(group);
  const codec::ScalarView given = api::view_scalars(entry.info(), data, options.scalar_format);
  const int threads = api::settings_from(options).threads;
  const std::optional<int> gpu =
      api::open_backend(entry, options.device, given.size, given.gpu)->gpu();
  if (options.canonical) require_canonical(entry.group.field(), given, threads);
  cuda::HostCopies copies(gpu);
  const codec::ScalarView readable = copies.make_readable(given);
  *this = detail::Access::scalars(
      entry,
      gpu && given.size != 0
          ? cuda::keep_scalars(entry.group, entry.kernels, *gpu, readable, threads)
          : keep_on_host(entry.group, readable, threads),
      gpu, threads);
}

std::size_t Scalars::element_bytes() const { return known_->kept.view.stride; }
const std::string& Scalars::group() const { return known_->group; }
const std::string& Scalars::device() const { return known_->device; }

Scalars Scalars::slice(std::size_t offset, std::size_t count) const {
  Scalars part = *this;
  part.bytes_ = detail::Access::slice(bytes_, element_bytes(), offset, count, "scalars");
  return part;
}

Scalars Scalars::pick(const Indices& indices) const {
  cuda::HostCopies copies(std::nullopt);
  const codec::ScalarView list = copies.make_readable(api::view_indices(indices));
  for (std::size_t i = 0; i < list.size; ++i) {
    if (codec::load_word(list[i], list.format) < size()) continue;
    util::refuse("the index at position ", i, " is out of range: it must be at least 0 and below ",
                 size(), ", the number of scalars");
  }
  return compute(*this, {VectorOperation::kPick, list.size, view_in(group_of(*this), *this), list});
}

Scalars Scalars::operator+(const Scalars& other) const {
  return combine(VectorOperation::kAdd, *this, other);
}
Scalars Scalars::operator-(const Scalars& other) const {
  return combine(VectorOperation::kSubtract, *this, other);
}
Scalars Scalars::operator*(const Scalars& other) const {
  return combine(VectorOperation::kMultiply, *this, other);
}

Scalars Scalars::operator-() const {
  const std::uint8_t zero = 0;
  return compute(*this, {VectorOperation::kSubtract,
                         size(),
                         {&zero, 1, {.narrow = true, .bytes = 1}},
                         view_in(group_of(*this), *this)});
}

Scalars Scalars::inverse() const {
  return compute(*this, {VectorOperation::kInvert, size(), view_in(group_of(*this), *this)});
}

std::vector<std::uint8_t> Scalars::sum() const {
  constexpr std::size_t kFoldedIntoOne = 16;  // A GPU then has a thread for every so many.
  if (size() == 0) return std::vector<std::uint8_t>(known_->order.size());
  if (!known_->kept.view.gpu) {
    util::refuse_call_from_callback();
    const api::GroupEntry& entry = group_of(*this);
    return sum_on_host(entry.group.field(), view_in(entry, *this), known_->threads);
  }
  Scalars rest = *this;
  while (rest.size() > 1) {
    // The host fetches and adds this many sooner than a GPU ends two more folds (estimated).
    constexpr std::size_t kMostToFetch = 256;
    if (rest.size() <= kMostToFetch && known_of(rest).kept.view.gpu) {
      return Scalars(group(), rest, {.device = "cpu"}).sum();
    }
    rest = compute(rest, {VectorOperation::kFold, util::divide_up(rest.size(), kFoldedIntoOne),
                          view_in(group_of(rest), rest)});
  }
  return rest.to_bytes();
}

std::vector<std::uint8_t> Scalars::to_bytes(std::string_view format) const {
  const api::GroupEntry& entry = group_of(*this);
  const codec::ScalarFormat wanted = codec::scalar_format(entry.info(), format);
  if (wanted.narrow)
    util::refuse("scalars are written as raw, montgomery or big_endian, not as '", format, "'");
  cuda::HostCopies copies(std::nullopt);
  std::vector<std::uint8_t> bytes(size() * wanted.bytes);
  recode(entry.group, copies.make_readable(view_in(entry, *this)), wanted, bytes.data(),
         known_->threads);
  return bytes;
}

}  // namespace warpmsm
