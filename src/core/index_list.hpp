// Which base each term of an MSM takes, where those are not a range.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "codec/formats.hpp"
#include "codec/scalar_codec.hpp"

namespace warpmsm::core {

/// The API has checked a list in the host's memory. Whoever reads one on a GPU must check it.
struct IndexList {
  /// The result is in range even if the caller has changed the list since it was checked.
  std::size_t operator[](std::size_t i) const {
    return std::min<std::size_t>(codec::load_word(values[i], values.format), bases - 1);
  }

  IndexList slice(std::size_t first, std::size_t count) const {
    return {values.slice(first, count), bases, row};
  }

  /// For a list in the host's memory.
  void require_in_range() const;
  [[noreturn]] void refuse(std::size_t position) const;

  codec::ScalarView values;
  /// Every index must be below this.
  std::size_t bases;
  /// Its place in the caller's batch, for the error.
  std::optional<std::size_t> row{};
};

}  // namespace warpmsm::core
