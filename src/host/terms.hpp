// A row's scalars, decoded, with the zeros dropped and the short ones set apart. A witness is
// mostly zeros and ones, and the few others then get a plan of their own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/recoding.hpp"
#include "core/scalar_codec.hpp"
#include "host/parallel.hpp"

namespace warpmsm::host {

/// Enough terms that a pass over their scalars repays a thread.
inline constexpr std::size_t kTermsPerPassTask = 4096;

template <class ScalarParams>
struct Term {
  /// A magnitude and a sign, until the bucket method adds its bias.
  typename core::Recoder<ScalarParams>::Recoded scalar;
  std::uint32_t base;
};

/// Terms of like length. `bits` is enough for any of them, with its sign.
template <class ScalarParams>
struct TermList {
  std::span<Term<ScalarParams>> terms;
  int bits = 0;
};

template <class Fr>
class SortedTerms {
  using Item = Term<typename Fr::Params>;
  using Int = typename Fr::Int;

 public:
  using List = TermList<typename Fr::Params>;

  /// For fewer than 2^32 scalars.
  SortedTerms(core::ScalarView scalars, int threads)
      : storage_(std::make_unique_for_overwrite<Item[]>(scalars.size)) {
    // The wide ones fill the storage from its start, and the narrow from its end.
    wide_.terms = {storage_.get(), 0};
    narrow_.terms = {storage_.get() + scalars.size, 0};
    std::mutex mutex;
    parallel_ranges(
        scalars.size, kTermsPerPassTask, threads, [&](std::size_t begin, std::size_t end) {
          Found found[2];
          for (std::size_t i = begin; i < end; ++i) {
            const Item term = decode(scalars, i);
            if (!term.scalar.biased.is_zero())
              found[is_narrow(term.scalar.biased) ? 1 : 0].add(term);
          }
          std::unique_lock lock(mutex);
          const auto wide = claim(wide_, found[0], wide_.terms.data()).last(found[0].terms.size());
          const auto narrow =
              claim(narrow_, found[1], narrow_.terms.data() - found[1].terms.size());
          lock.unlock();
          std::ranges::copy(found[0].terms, wide.begin());
          std::ranges::copy(found[1].terms, narrow.begin());
        });
  }

  List wide() const { return wide_; }
  List narrow() const { return narrow_; }

 private:
  struct Found {
    std::vector<Item> terms;
    Int any_bits{};

    void add(const Item& term) {
      terms.push_back(term);
      for (int i = 0; i < Int::kWords; ++i) any_bits[i] |= term.scalar.biased[i];
    }
  };

  static Item decode(core::ScalarView scalars, std::size_t i) {
    const Int value = core::decode_scalar<Fr>(scalars[i], scalars.format);
    const bool negative = Fr::M::kHalf < value;
    return {{negative ? Fr::M::kValue - value : value, negative}, static_cast<std::uint32_t>(i)};
  }

  /// Below 2^64.
  static bool is_narrow(Int magnitude) {
    magnitude[0] = magnitude[1] = 0;
    return magnitude.is_zero();
  }

  static std::span<Item> claim(List& list, const Found& found, Item* start) {
    list.bits = std::max(list.bits, found.any_bits.bit_length() + 1);
    return list.terms = {start, list.terms.size() + found.terms.size()};
  }

  std::unique_ptr<Item[]> storage_;
  List wide_;
  List narrow_;
};

}  // namespace warpmsm::host
