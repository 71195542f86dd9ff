#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/requests.hpp"

namespace warpmsm::detail {

/// What the bytes of a witness, or of Scalars, know about themselves.
struct KnownScalars : std::enable_shared_from_this<KnownScalars> {
  /// That of their field, little-endian.
  std::vector<std::uint8_t> order;

  /// A witness has this, unless it lies in the caller's memory.
  std::shared_ptr<const void> file;

  // Scalars have these.
  bool is_kept = false;
  /// On the host, the first MSM sets its lengths. Sampling them would cost a short vector more than
  /// its arithmetic.
  mutable core::KeptScalars kept{};
  mutable std::once_flag sampled;
  std::string group;
  std::string device;
  /// The most that arithmetic on them may use.
  int threads = 1;
};

}  // namespace warpmsm::detail
