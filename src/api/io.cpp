#include "warpmsm/io.hpp"

#include "api/access.hpp"
#include "core/text.hpp"
#include "io/kzg_setup.hpp"

namespace warpmsm {

PointSet PointSet::slice(std::size_t offset, std::size_t count) const {
  if (offset > size() || count > size() - offset) {
    core::refuse(count, " points at offset ", offset, " do not fit in a set of ", size());
  }
  PointSet part = *this;
  part.bytes_ = Bytes(bytes_.data() + offset * stride_, count * stride_);
  return part;
}

PointSet io::read_kzg_setup(const std::filesystem::path& path, std::string_view section) {
  return detail::Access::point_set("bls12_381_g1", "zcash_compressed", kKzgPointBytes,
                                   read_kzg_section(path, section));
}

}  // namespace warpmsm
