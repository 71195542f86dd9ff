#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <type_traits>

namespace warpmsm {

namespace detail {
struct Access;
struct KnownScalars;
}  // namespace detail

/// A view of the caller's memory, at any alignment. It is never written to, and only
/// `Bases::submit` keeps it after returning.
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

  /// `count` elements that start `stride` bytes apart, such as one member of an array of structs.
  /// Nothing between them, or after the last, needs to be initialised.
  static Bytes strided(const void* first, std::size_t count, std::size_t stride) {
    Bytes bytes(first, count * stride);
    bytes.spacing_ = {count, stride};
    return bytes;
  }

  /// The same view, where the address is a CUDA device pointer.
  Bytes on_gpu() const {
    Bytes bytes = *this;
    bytes.on_gpu_ = true;
    return bytes;
  }

  /// The same view, for a binding that has encoded it from Points which are all known members. They
  /// are then not tested for the subgroup again.
  Bytes of_known_members() const {
    Bytes bytes = *this;
    bytes.are_known_members_ = true;
    return bytes;
  }

  const std::uint8_t* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  friend struct detail::Access;

  struct Spacing {
    std::size_t count;
    std::size_t stride;
  };

  const std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
  std::optional<Spacing> spacing_;
  bool on_gpu_ = false;
  bool are_known_members_ = false;
  /// Set for the bytes of a ScalarSet or of Scalars.
  const detail::KnownScalars* known_ = nullptr;
};

}  // namespace warpmsm
