#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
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
  core::KeptScalars kept{};
  std::string group;
  std::string device;
  /// The most that arithmetic on them may use.
  int threads = 1;

  /// The sampled lengths that fall in a part of `kept`.
  std::span<const int> lengths_of(codec::ScalarView part) const {
    const util::Sample sample = kept.sample();
    const auto first_from = [&](std::size_t index) {
      return std::ranges::partition_point(kept.lengths, [&](const int& length) {
        return sample[&length - kept.lengths.data()] < index;
      });
    };
    const std::size_t first = (part.data - kept.view.data) / kept.view.stride;
    return {first_from(first), first_from(first + part.size)};
  }
};

}  // namespace warpmsm::detail
