#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>

#include "warpmsm/bytes.hpp"

namespace warpmsm {

/// A view of the caller's integers, which say which base each term of an MSM takes. They may come
/// in any order, and may repeat.
class Indices {
 public:
  /// `format` is from "uint8" to "int64". The bytes may be strided, or on a GPU.
  Indices(Bytes bytes, std::string format) : bytes_(bytes), format_(std::move(format)) {}

  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  Indices(const Integer* first, std::size_t count)
      : Indices(
            Bytes(first, count * sizeof(Integer)),
            (std::is_signed_v<Integer> ? "int" : "uint") + std::to_string(8 * sizeof(Integer))) {}

  /// All of a vector, array or span of integers.
  template <class Container, class = decltype(std::data(std::declval<const Container&>()))>
  Indices(const Container& integers) : Indices(std::data(integers), std::size(integers)) {}

  /// The same view, where the address is a CUDA device pointer.
  Indices on_gpu() const { return {bytes_.on_gpu(), format_}; }

 private:
  friend struct detail::Access;

  Bytes bytes_;
  std::string format_;
};

}  // namespace warpmsm
