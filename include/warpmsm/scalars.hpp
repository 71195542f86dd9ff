#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"
#include "warpmsm/options.hpp"

namespace warpmsm {

/// Scalars that are copied once, and stay on their device for many MSMs. They go
/// wherever scalars do, in any group of the same order, and need no format there. Copies and slices
/// share the memory.
class WARPMSM_API Scalars {
 public:
  /// Of the options, `scalar_format`, `device` and `threads` count. For several GPUs the scalars
  /// stay on the host.
  Scalars(std::string_view group, Bytes data, const Options& options = {});

  std::size_t size() const { return bytes_.size() / element_bytes(); }
  /// The size of each element.
  std::size_t element_bytes() const;
  const std::string& group() const;
  /// "cuda:N" or "cpu".
  const std::string& device() const;

  Scalars slice(std::size_t offset, std::size_t count) const;

  /// Valid while these scalars, or a copy or slice of them, live. `Bases::submit` keeps them alive.
  operator Bytes() const { return bytes_; }

 private:
  std::shared_ptr<const detail::KnownScalars> known_;
  Bytes bytes_;
};

}  // namespace warpmsm
