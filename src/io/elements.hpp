// What a reader finds in a key file or a witness.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "io/contents.hpp"

namespace warpmsm::io {

/// Encoded points, end to end.
struct Points {
  ByteSpan bytes;
  std::size_t bytes_each;
  std::string_view group;
  std::string_view format = "montgomery";
  /// Holds the bytes, if they do not lie in the file.
  std::shared_ptr<const void> owner{};

  std::size_t size() const { return bytes.size() / bytes_each; }
  ByteSpan operator[](std::size_t i) const { return bytes.subspan(i * bytes_each, bytes_each); }
};

/// Raw scalars, end to end, each as long as the order of their field.
struct Witness {
  ByteSpan bytes;
  ByteSpan order;
};

}  // namespace warpmsm::io
