#include "api/input/row_maker.hpp"

#include <utility>

#include "api/access.hpp"
#include "api/input/arguments.hpp"
#include "util/text.hpp"

namespace warpmsm::api {
namespace {

/// The back ends hold an index in 32 bits.
constexpr std::size_t kMaxIndexedBases = std::size_t{1} << 32;

}  // namespace

RowMaker::RowMaker(const math::GroupInfo& group, std::size_t bases, std::string_view format,
                   cuda::HostCopies copies)
    : group_(group), bases_(bases), format_(format), copies_(std::move(copies)) {
  codec::scalar_format(group, format);  // A bad format is no one row's fault.
}

core::Row RowMaker::range(Bytes scalars, std::size_t offset) {
  core::Row row = of_scalars(scalars);
  if (offset > bases_ || row.scalars.size > bases_ - offset) {
    util::refuse("length mismatch: ", row.scalars.size, " scalars at offset ", offset,
                 ", but there are ", bases_, " bases");
  }
  row.scalars = copies_.make_readable(row.scalars);
  row.offset = offset;
  return row;
}

core::Row RowMaker::indexed(std::optional<Bytes> scalars, const Indices& indices) {
  if (bases_ > kMaxIndexedBases) util::refuse("indices serve at most 2^32 bases, not ", bases_);
  const codec::ScalarView values = view_indices(indices);
  core::Row row = scalars ? of_scalars(*scalars) : core::Row{{nullptr, values.size, codec::kOnes}};
  if (row.scalars.size != values.size) {
    util::refuse("length mismatch: ", row.scalars.size, " scalars but ", values.size, " indices");
  }
  const core::IndexList list{copies_.make_readable(values), bases_};
  if (bases_ == 0 && values.size != 0) list.refuse(0);
  if (!list.values.gpu) list.require_in_range();
  row.scalars = copies_.make_readable(row.scalars);
  row.indices = list;
  return row;
}

core::Row RowMaker::of_scalars(Bytes scalars) {
  core::Row row{view_scalars(group_, scalars, format_)};
  row.known_lengths = known_lengths(scalars, row.scalars);
  if (const detail::KnownScalars* known = detail::Access::known(scalars)) {
    owners_.push_back(known->shared_from_this());
  }
  return row;
}

}  // namespace warpmsm::api
