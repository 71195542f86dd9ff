#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace warpmsm {

/// A view of the caller's memory, at any alignment. It is never written to, and is not kept after
/// the call that takes it.
class Bytes {
 public:
  Bytes() = default;

  /// `size` counts bytes.
  Bytes(const void* data, std::size_t size)
      : data_(static_cast<const std::uint8_t*>(data)), size_(size) {}

  /// All the bytes of a vector, array, span or string, of bytes or of plain structs.
  template <class Container,
            class Item = std::remove_pointer_t<decltype(std::data(std::declval<Container&>()))>>
  Bytes(const Container& items) : Bytes(std::data(items), std::size(items) * sizeof(Item)) {
    static_assert(std::is_trivially_copyable_v<Item>, "the items must hold their own bytes");
    static_assert(sizeof(Item) == 1 || !std::is_scalar_v<Item>,
                  "wide numbers could mean values or words: for words, pass {pointer, bytes}");
  }

  const std::uint8_t* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  const std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace warpmsm
