#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"
#include "warpmsm/indices.hpp"
#include "warpmsm/options.hpp"

namespace warpmsm {

/// Scalars that are copied once, and stay on their device for many MSMs. They go
/// wherever scalars do, in any group of the same order, and need no format there. Copies and slices
/// share the memory.
class WARPMSM_API Scalars {
 public:
  /// Of the options, `scalar_format`, `device`, `threads` and `canonical` count. For several GPUs
  /// the scalars stay on the host.
  Scalars(std::string_view group, Bytes data, const Options& options = {});

  std::size_t size() const { return bytes_.size() / element_bytes(); }
  /// The size of each element.
  std::size_t element_bytes() const;
  const std::string& group() const;
  /// "cuda:N" or "cpu".
  const std::string& device() const;

  Scalars slice(std::size_t offset, std::size_t count) const;

  /// The scalars at those indices, in their order.
  Scalars pick(const Indices& indices) const;

  /// These go element by element, and an operand of size one is repeated. The result lies on the
  /// first GPU that holds an operand, or else on the host.
  Scalars operator+(const Scalars& other) const;
  Scalars operator-(const Scalars& other) const;
  Scalars operator*(const Scalars& other) const;
  Scalars operator-() const;

  /// Throws std::invalid_argument, with its index, if one is zero.
  Scalars inverse() const;

  /// The sum of them all, in the raw format.
  std::vector<std::uint8_t> sum() const;

  /// Each below r, end to end, as "raw", "montgomery" or "big_endian".
  std::vector<std::uint8_t> to_bytes(std::string_view format = "raw") const;

  /// Valid while these scalars, or a copy or slice of them, live. `Bases::submit` keeps them alive.
  operator Bytes() const { return bytes_; }

 private:
  friend struct detail::Access;
  Scalars() = default;

  std::shared_ptr<const detail::KnownScalars> known_;
  Bytes bytes_;
};

}  // namespace warpmsm
