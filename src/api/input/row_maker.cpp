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

core::Row RowMaker::operator()(const interop::Terms& terms) {
  const codec::ScalarView indices =
      terms.indices ? view_indices(*terms.indices) : codec::ScalarView{};
  core::Row row =
      terms.scalars ? of_scalars(*terms.scalars) : core::Row{{nullptr, indices.size, codec::kOnes}};
  if (terms.indices) {
    row.indices = checked_list(indices, row.scalars.size);
  } else if (terms.offset <= bases_ && row.scalars.size <= bases_ - terms.offset) {
    row.offset = terms.offset;
  } else {
    util::refuse("length mismatch: ", row.scalars.size, " scalars at offset ", terms.offset,
                 ", but there are ", bases_, " bases");
  }
  row.scalars = copies_.make_readable(row.scalars);
  return row;
}

core::IndexList RowMaker::checked_list(codec::ScalarView indices, std::size_t scalars) {
  if (bases_ > kMaxIndexedBases) util::refuse("indices serve at most 2^32 bases, not ", bases_);
  if (scalars != indices.size) {
    util::refuse("length mismatch: ", scalars, " scalars but ", indices.size, " indices");
  }
  const core::IndexList list{copies_.make_readable(indices), bases_};
  if (bases_ == 0 && indices.size != 0) list.refuse(0);
  if (!list.values.gpu) list.require_in_range();
  return list;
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
