// A row's scalars, decoded, with the zeros dropped and the rest grouped by length. A witness is
// mostly zeros and ones, and the few others then get a plan, and threads, of their own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "codec/scalar_codec.hpp"
#include "core/requests.hpp"
#include "plan/scalars/recoding.hpp"
#include "util/huge_pages.hpp"
#include "util/parallel.hpp"

namespace warpmsm::host {

/// Enough terms that a pass over their scalars repays a thread.
inline constexpr std::size_t kTermsPerPassTask = 4096;

template <class ScalarParams>
struct Term {
  /// A magnitude and a sign, until the bucket method adds its bias.
  typename plan::Recoder<ScalarParams>::Recoded scalar;
  std::uint32_t base;
};

inline constexpr int kKindsOfLength = 4;

/// Up to 16 bits, 64, 160, or more.
template <class Int>
int kind_of_length(const Int& magnitude) {
  int top = Int::kWords - 1;
  while (top > 0 && magnitude[top] == 0) --top;
  if (top >= 2) return top >= 5 ? 3 : 2;
  return top == 1 || magnitude[0] >= 1 << 16 ? 1 : 0;
}

/// Terms of like length. `bits` is enough for any of them, with its sign.
template <class ScalarParams>
struct TermList {
  std::span<Term<ScalarParams>> terms;
  int bits = 0;

  /// A measure of the work.
  std::size_t all_bits() const { return terms.size() * bits; }
};

template <class Fr>
class SortedTerms {
  using Item = Term<typename Fr::Params>;
  using Int = typename Fr::Int;

 public:
  /// For fewer than 2^32 scalars. Each term's base is counted from the row's offset, and
  /// prune(terms, are_long) may erase some from a vector of them, where long means over 64 bits.
  template <class Prune>
  SortedTerms(const core::Row& row, const Prune& prune, int threads, const util::Progress& progress)
      : storage_(util::large_vector<Item>(row.scalars.size)),
        front_(storage_.data()),
        back_(storage_.data() + row.scalars.size) {
    util::parallel_ranges(
        row.scalars.size, kTermsPerPassTask, threads,
        [&](std::size_t begin, std::size_t end) { collect(row, prune, begin, end); }, progress);
    separate(0, {storage_.data(), front_});
    separate(2, {back_, storage_.data() + row.scalars.size});
  }

  const std::array<TermList<typename Fr::Params>, kKindsOfLength>& lists() const { return lists_; }

  std::size_t all_bits() const {
    std::size_t bits = 0;
    for (const auto& list : lists_) bits += list.all_bits();
    return bits;
  }

 private:
  /// The two shorter kinds fill the storage from its front, and the others from its back.
  void collect(const core::Row& row, const auto& prune, std::size_t begin, std::size_t end) {
    std::vector<Item> found[2];
    Int any_bits[kKindsOfLength]{};
    for (std::size_t i = begin; i < end; ++i) {
      const Int value = codec::decode_scalar<Fr>(row.scalars[i], row.scalars.format);
      if (value.is_zero()) continue;
      const auto [magnitude, negative] = math::centered<typename Fr::Params>(value);
      const int kind = kind_of_length(magnitude);
      const auto base = static_cast<std::uint32_t>(row.base(i) - row.offset);
      found[kind / 2].push_back({{magnitude, negative}, base});
      for (int word = 0; word < Int::kWords; ++word) any_bits[kind][word] |= magnitude[word];
    }

    for (int i = 0; i < 2; ++i) prune(found[i], i == 1);

    std::unique_lock lock(mutex_);
    for (int kind = 0; kind < kKindsOfLength; ++kind) {
      if (any_bits[kind].is_zero()) continue;
      lists_[kind].bits = std::max(lists_[kind].bits, any_bits[kind].bit_length() + 1);
    }
    Item* const places[]{std::exchange(front_, front_ + found[0].size()), back_ -= found[1].size()};
    lock.unlock();
    for (int i = 0; i < 2; ++i) std::ranges::copy(found[i], places[i]);
  }

  /// Into the lists of `kind` and the next. That is serial, but seldom has both.
  void separate(int kind, std::span<Item> terms) {
    std::size_t shorter = lists_[kind].bits == 0 ? 0 : terms.size();
    if (lists_[kind].bits != 0 && lists_[kind + 1].bits != 0) {
      shorter -= std::ranges::partition(terms, [kind](const Item& term) {
                   return kind_of_length(term.scalar.biased) == kind;
                 }).size();
    }
    lists_[kind].terms = terms.first(shorter);
    lists_[kind + 1].terms = terms.subspan(shorter);
  }

  util::LargeVector<Item> storage_;
  std::mutex mutex_;
  Item* front_;
  Item* back_;
  std::array<TermList<typename Fr::Params>, kKindsOfLength> lists_{};
};

}  // namespace warpmsm::host
