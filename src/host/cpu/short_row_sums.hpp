// Sums the short rows of a batch together, on one thread.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "host/cpu/digit_table_method.hpp"
#include "host/cpu/sorted_terms.hpp"

namespace warpmsm::host {

/// Numbers the bases that some terms use, in a hash table. Once there are too many for a shared
/// table of digits, each further term gets a place of its own.
class BasePlaces {
 public:
  explicit BasePlaces(std::size_t terms)
      : slots_(2 * std::bit_ceil(std::min(terms, kMostShared)), kNone) {}

  /// It takes at most as many calls as there are terms.
  std::uint32_t place_of(std::uint32_t base) {
    const auto next = static_cast<std::uint32_t>(bases_.size());
    if (next < kMostShared) {
      constexpr std::uint32_t kGoldenRatio = 0x9e3779b9;
      const std::uint32_t hash = base * kGoldenRatio;
      std::size_t slot = (hash * slots_.size()) >> 32;
      for (; slots_[slot] != kNone; slot = (slot + 1) & (slots_.size() - 1)) {
        if (bases_[slots_[slot]] == base) return slots_[slot];
      }
      slots_[slot] = next;
    }
    bases_.push_back(base);
    return next;
  }

  std::span<const std::uint32_t> bases() const { return bases_; }

 private:
  static constexpr std::size_t kMostShared = 1 << 14;
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> bases_;
};

template <class G>
class ShortRowSums {
  using Stored = BatchPoint<G>;
  using Sum = typename BatchForm<G>::Sum;
  using Scalar = typename G::Scalar;
  using Fr = math::Fp<Scalar, math::Limbs64>;

 public:
  /// Takes the rows that `chosen` lists, whose bases must be among the first 2^32.
  ShortRowSums(Multiples<Stored> bases, std::span<const core::Row> rows,
               std::span<const std::size_t> chosen)
      : bases_(bases) {
    for (const std::size_t row : chosen) collect(rows[row], row);
  }

  /// Adds each row's sum to its place in `totals`. Scalars of each kind of length get a plan of
  /// their own, as in a long row.
  void add_to(std::span<Sum> totals, const math::GroupInfo& group, const LaneKernels<G>* lanes,
              const plan::Overrides& overrides, const util::Progress& progress) {
    std::size_t all_bits = 0;
    for (const List& list : lists_) all_bits += list.all_bits();
    for (List& list : lists_) {
      if (list.terms.empty()) continue;
      BasePlaces places(list.terms.size());
      for (Term<Scalar>& term : list.terms) term.base = places.place_of(term.base);
      const plan::DigitTablePlan plan = plan::plan_digit_tables(
          group, {list.terms.size(), list.rows.size(), places.bases().size(), list.bits()},
          lanes != nullptr, overrides);
      if (!plan.shares_table) {
        for (Term<Scalar>& term : list.terms) term.base = places.bases()[term.base];
      }
      const std::vector<Sum> sums =
          DigitTableMethod<G>(plan, bases_, places.bases(), lanes)
              .sum(list.terms, list.starts, progress.part(list.all_bits(), all_bits));
      for (std::size_t i = 0; i < sums.size(); ++i) totals[list.rows[i]] += sums[i];
    }
  }

 private:
  /// The terms of one kind, and the rows that have any.
  struct List {
    /// Enough for any of the scalars, with its sign.
    int bits() const { return any_bits.bit_length() + 1; }
    std::size_t all_bits() const { return terms.size() * bits(); }

    std::vector<Term<Scalar>> terms;
    std::vector<std::size_t> rows;
    std::vector<std::uint32_t> starts{0};
    typename Fr::Int any_bits{};
  };

  void collect(const core::Row& row, std::size_t index) {
    for (std::size_t i = 0; i < row.scalars.size; ++i) {
      const auto value = codec::decode_scalar<Fr>(row.scalars[i], row.scalars.format);
      const auto base = static_cast<std::uint32_t>(row.base(i));
      if (value.is_zero() || bases_.of(base)->is_identity()) continue;
      const auto [magnitude, negative] = math::centered<Scalar>(value);
      List& list = lists_[kind_of_length(magnitude)];
      list.terms.push_back({{magnitude, negative}, base});
      for (int word = 0; word < Fr::Int::kWords; ++word) list.any_bits[word] |= magnitude[word];
    }
    for (List& list : lists_) {
      if (list.terms.size() == list.starts.back()) continue;
      list.rows.push_back(index);
      list.starts.push_back(static_cast<std::uint32_t>(list.terms.size()));
    }
  }

  Multiples<Stored> bases_;
  std::array<List, kKindsOfLength> lists_;
};

}  // namespace warpmsm::host
