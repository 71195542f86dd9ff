// Large arrays that are read at random, where finding each 4 KB page costs as much as the read.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace warpmsm::util {

/// Asks for 2 MB pages in memory that is not yet touched. It is only advice.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Leaves new items as they are. Zeroing them would fault every page in on one thread, before the
/// others could start.
template <class Item>
struct OverwriteAllocator : std::allocator<Item> {
  using std::allocator<Item>::allocator;

  void construct(Item* item) { ::new (static_cast<void*>(item)) Item; }
};

template <class Item>
using LargeVector = std::vector<Item, OverwriteAllocator<Item>>;

/// Its items are not initialised.
template <class Item>
LargeVector<Item> large_vector(std::size_t count) {
  LargeVector<Item> items;
  items.reserve(count);
  prefer_huge_pages(items.data(), count * sizeof(Item));
  items.resize(count);
  return items;
}

}  // namespace warpmsm::util
