// Reads points and scalars from the files in which provers keep them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"

namespace warpmsm {

/// Encoded points that know their group and format. Copies and slices share the memory.
class WARPMSM_API PointSet {
 public:
  /// Wraps the caller's points, which must outlive the set. They are checked when they are used.
  PointSet(std::string_view group, Bytes points, std::string_view format = "raw");

  const std::string& group() const { return group_; }
  const std::string& format() const { return format_; }
  std::size_t size() const { return bytes_.size() / stride_; }
  /// The bytes from one element to the next.
  std::size_t element_bytes() const { return stride_; }

  /// Valid while this set, or a copy or slice of it, lives.
  Bytes bytes() const { return bytes_; }

  PointSet slice(std::size_t offset, std::size_t count) const;

  /// All the points in that format, end to end. It checks that they are on the curve, but does not
  /// test the subgroup.
  std::vector<std::uint8_t> to_bytes(std::string_view format = "raw") const;

 private:
  friend struct detail::Access;
  PointSet() = default;

  std::string group_;
  std::string format_;
  std::size_t stride_ = 1;
  Bytes bytes_;
  std::shared_ptr<const void> owner_;
};

/// Raw scalars that know their field. Copies and slices share the memory.
class WARPMSM_API ScalarSet {
 public:
  std::size_t size() const { return bytes_.size() / stride_; }
  /// The size of each element.
  std::size_t element_bytes() const { return stride_; }

  /// Valid while this set, or a copy or slice of it, lives. A group of another order refuses them.
  Bytes bytes() const { return bytes_; }

  /// The order of the field, as a little-endian integer.
  std::vector<std::uint8_t> order() const;

  ScalarSet slice(std::size_t offset, std::size_t count) const;

 private:
  friend struct detail::Access;
  ScalarSet() = default;

  std::size_t stride_ = 1;
  Bytes bytes_;
  std::shared_ptr<const void> owner_;
};

/// Points come in file order, and are checked when they are used. A binary file is mapped, not
/// copied, so it must not change while a set is in use. A path may also name a pipe.
namespace io {

/// Reads "g1_lagrange", "g1_monomial" or "g2_monomial" from an EIP-4844 trusted setup, in text or
/// JSON.
WARPMSM_API PointSet read_kzg_setup(const std::filesystem::path& path,
                                    std::string_view section = "g1_lagrange");

/// Reads "tau_g1", "tau_g2", "alpha_tau_g1", "beta_tau_g1" or "beta_g2" from snarkjs's powers of
/// tau. A file that is prepared for phase 2 also has "lagrange_g1", "lagrange_g2",
/// "alpha_lagrange_g1" and "beta_lagrange_g1", where the basis of m points is slice(m - 1, m), for
/// m up to the size of "tau_g2".
WARPMSM_API PointSet read_ptau(const std::filesystem::path& path,
                               std::string_view section = "tau_g1");

/// Reads "a", "b1", "b2", "c", "h" or "ic" from a Groth16 key of snarkjs, or the one point of
/// "alpha_g1", "beta_g1", "beta_g2", "gamma_g2", "delta_g1" or "delta_g2". A PLONK or fflonk key
/// has "tau_g1".
WARPMSM_API PointSet read_zkey(const std::filesystem::path& path, std::string_view section = "a");

/// Reads "g" or "g_lagrange", or the one point of "g2" or "s_g2", from halo2's KZG parameters on
/// BN254.
WARPMSM_API PointSet read_halo2_params(const std::filesystem::path& path,
                                       std::string_view section = "g");

/// Reads a witness of circom or snarkjs.
WARPMSM_API ScalarSet read_wtns(const std::filesystem::path& path);

/// The same, for a file that is already in the host's memory. It is not copied, so it must stay as
/// it is while a set is in use.
WARPMSM_API PointSet parse_kzg_setup(Bytes file, std::string_view section = "g1_lagrange");
WARPMSM_API PointSet parse_ptau(Bytes file, std::string_view section = "tau_g1");
WARPMSM_API PointSet parse_zkey(Bytes file, std::string_view section = "a");
WARPMSM_API PointSet parse_halo2_params(Bytes file, std::string_view section = "g");
WARPMSM_API ScalarSet parse_wtns(Bytes file);

}  // namespace io
}  // namespace warpmsm
