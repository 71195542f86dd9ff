// What both kinds of buckets take: additions, in lists long enough to fetch ahead in.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>

namespace warpmsm::host {

template <class Stored>
struct Entry {
  const Stored* point;
  std::uint32_t bucket;
  bool negative;
};

/// GCC takes a function that only prefetches for one that does nothing, unless it is inlined first.
template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item* item) {
  constexpr std::size_t kLineBytes = 64;
  const auto* bytes = reinterpret_cast<const char*>(item);
  for (std::size_t at = 0; at < sizeof *item; at += kLineBytes) __builtin_prefetch(bytes + at);
  if constexpr (sizeof *item > alignof(Item)) __builtin_prefetch(bytes + sizeof *item - 1);
}

/// Collects entries, and hands them to `Buckets` a list at a time.
template <class Buckets>
class EntryQueue {
  using Item = Entry<typename Buckets::Stored>;

 public:
  explicit EntryQueue(Buckets& buckets) : buckets_(buckets) {}

  /// Calls visit(i, push_if) for each i below `count`. That may call push_if(wanted, entry) up to
  /// `most` times. Zero digits come at random, so they are dropped without a branch.
  void push_for_each(std::size_t count, std::size_t most, const auto& visit) {
    assert(most <= kLength / 2);
    for (std::size_t i = 0; i < count;) {
      Item* next = entries_ + size_;
      // GCC would copy a whole entry through the stack, with a load that stalls on narrow stores.
      const auto push_if = [&next](bool wanted, Item entry) {
        next->point = entry.point;
        next->bucket = entry.bucket;
        next->negative = entry.negative;
        next += wanted ? 1 : 0;
      };
      for (const std::size_t end = std::min(count, i + (kLength - size_) / most); i < end; ++i) {
        visit(i, push_if);
      }
      size_ = next - entries_;
      if (size_ > kLength / 2) flush();
    }
  }

  void flush() {
    buckets_.add({entries_, size_});
    size_ = 0;
  }

 private:
  static constexpr std::size_t kLength = 1024;

  Buckets& buckets_;
  Item entries_[kLength];
  std::size_t size_ = 0;
};

}  // namespace warpmsm::host
