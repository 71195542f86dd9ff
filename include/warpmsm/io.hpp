// Reads bases from the files in which provers keep them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"

namespace warpmsm {

namespace detail {
struct Access;
}

/// Encoded points that know their group and format. Copies and slices share the memory.
class WARPMSM_API PointSet {
 public:
  const std::string& group() const { return group_; }
  const std::string& format() const { return format_; }
  std::size_t size() const { return bytes_.size() / stride_; }

  /// Valid while this set, or a copy or slice of it, lives.
  Bytes bytes() const { return bytes_; }

  PointSet slice(std::size_t offset, std::size_t count) const;

 private:
  friend struct detail::Access;
  PointSet() = default;

  std::string group_;
  std::string format_;
  std::size_t stride_ = 1;
  Bytes bytes_;
  std::shared_ptr<const void> owner_;
};

namespace io {

/// Reads a section, "g1_lagrange" or "g1_monomial", of an EIP-4844 trusted setup in its text
/// form. The points come in file order, still compressed; they are checked when they are used.
WARPMSM_API PointSet read_kzg_setup(const std::filesystem::path& path,
                                    std::string_view section = "g1_lagrange");

}  // namespace io
}  // namespace warpmsm
