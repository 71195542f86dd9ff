// Sums short rows, for which reducing buckets would cost more than filling them.
//
// 1. Each base gets a table of its multiples by every digit. Rows that share bases share the table,
//    which may then have a column for each window too.
// 2. A row's digits pick their multiples, which are added into one sum for each set.
// 3. Doublings join a row's sets. Many rows take those steps side by side.
//
// Every addition is affine and waits in a batch, except for the last step of a few rows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "host/cpu/bucket_method.hpp"
#include "host/cpu/digit_table.hpp"
#include "host/cpu/table_multiples.hpp"
#include "math/scalar/glv.hpp"
#include "plan/cpu/digit_table_planner.hpp"

namespace warpmsm::host {

template <class G>
class DigitTableMethod {
  using Form = BatchForm<G>;
  using F = typename Form::F;
  using Stored = typename Form::Stored;
  using Sum = typename Form::Sum;
  using Scalar = typename G::Scalar;
  using Terms = std::span<const Term<Scalar>>;
  /// Where each row's terms start, and then where the last row's end.
  using Starts = std::span<const std::uint32_t>;

 public:
  /// If the plan shares a table, it is made for the bases that `shared` lists, and a term's base is
  /// a place in that list.
  DigitTableMethod(const plan::DigitTablePlan& plan, Multiples<Stored> bases,
                   std::span<const std::uint32_t> shared, const LaneKernels<G>* lanes)
      : plan_(plan),
        bases_(bases),
        lanes_(lanes),
        recoder_(plan.recoding, nullptr),
        adder_(pair_adder(lanes)),
        pairs_(adder_) {
    if (plan.shares_table) make_table(shared.size(), [&](std::size_t i) { return shared[i]; });
  }

  /// Gives a sum for each row. No row may be empty.
  std::vector<Sum> sum(Terms terms, Starts starts, const util::Progress& progress) {
    const std::size_t rows = starts.size() - 1;
    const std::size_t band = util::divide_up(rows, util::divide_up(rows, plan::kRowsJoinedAtOnce));
    std::vector<Sum> totals;
    for (std::size_t first = 0; first < rows; first += band) {
      rows_ = std::min(band, rows - first);
      sum_sets(terms, starts.subspan(first, rows_ + 1), progress);
      plan_.joins_in_batches ? join_side_by_side(totals) : join_each(totals);
    }
    return totals;
  }

 private:
  void make_table(std::size_t count, const auto& base_at) {
    width_ = count * plan_.recoding.positions;
    if (const std::size_t size = width_ * plan_.recoding.buckets; table_.size() < size) {
      table_ = util::large_vector<Stored>(size);
    }
    for (std::size_t i = 0; i < count; ++i) table_[i] = *bases_.of(base_at(i));
    if (plan_.recoding.has_table()) {
      const std::vector<Stored> bases(table_.data(), table_.data() + count);
      write_multiples<G>(plan_.recoding, bases, lanes_, table_.data());
    }
    fill_digit_table(std::span(table_).first(width_ * plan_.recoding.buckets), width_, 0, width_,
                     pairs_);
  }

  /// The rows go in blocks, so that a block's own table stays in the cache.
  void sum_sets(Terms terms, Starts starts, const util::Progress& progress) {
    set_sums_.resize(rows_ * plan_.sums_in_row());
    for (std::size_t row = 0, end = 0; row < rows_; row = end) {
      while (end < rows_ && starts[end] - starts[row] < plan_.terms_in_block()) ++end;
      sum_block(terms, starts.subspan(row, end - row + 1), row);
      progress.advance(starts[end] - starts[row], terms.size());
    }
  }

  /// Each sum is a bucket, which is never reduced.
  void sum_block(Terms terms, Starts starts, std::size_t first_row) {
    if (!plan_.shares_table) {
      make_table(starts.back() - starts[0],
                 [&](std::size_t i) { return terms[starts[0] + i].base; });
    }
    const std::uint32_t each = plan_.sums_in_row();
    const std::size_t rows = starts.size() - 1;
    AffineBuckets<Form> buckets(rows * each, adder_);
    EntryQueue queue(buckets);
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::size_t i = starts[row]; i < starts[row + 1]; ++i) {
        const std::size_t place = plan_.shares_table ? terms[i].base : i - starts[0];
        queue_term(queue, terms[i], &table_[place * plan_.recoding.positions], row * each);
      }
    }
    queue.flush();
    buckets.drain();
    for (std::uint32_t i = 0; i < each; ++i) {
      for (std::uint32_t row = 0; row < rows; ++row) {
        sums_at(i)[first_row + row] = value_of(buckets.content(row * each + i));
      }
      // GLV's map commutes with addition, so it is applied to the sums and not to the table.
      if constexpr (G::kHasGlv) {
        if (i < std::uint32_t(plan_.recoding.sets)) continue;
        for (Stored& sum : sums_at(i).subspan(first_row, rows)) sum = math::times_cube_root<G>(sum);
      }
    }
  }

  void queue_term(auto& queue, const Term<Scalar>& term, const Stored* column,
                  std::uint32_t first_bucket) const {
    const auto& [magnitude, negative] = term.scalar;
    if constexpr (G::kHasGlv) {
      if (plan_.glv) {
        for (const auto& half : math::Glv<Scalar>::split(magnitude)) {
          queue_digits(queue, {half.magnitude, half.negative != negative}, column, first_bucket);
          first_bucket += plan_.recoding.sets;
        }
        return;
      }
    }
    queue_digits(queue, {magnitude, negative}, column, first_bucket);
  }

  void queue_digits(auto& queue, const math::Signed<plan::ScalarOf<G>>& scalar,
                    const Stored* column, std::uint32_t first_bucket) const {
    // These are copies, so that the compiler knows that no store to the queue changes them.
    const plan::Recoder<Scalar> recoder = recoder_;
    const std::size_t width = width_;
    const auto recoded = recoder.recode(scalar);
    queue.push_for_each(
        recoder.recoding().sets, recoder.recoding().positions, [&](int set, const auto& push_if) {
          recoder.for_each_digit(recoded, set, [&](plan::Digit digit) {
            const Stored* multiple =
                column + (std::max(digit.bucket, 1U) - 1) * width + digit.point;
            push_if(digit.bucket != 0, {multiple, first_bucket + set, digit.negative});
          });
        });
  }

  /// Horner's rule over the sets: add(i) adds a row's ith sum, and twice() doubles.
  void join(const auto& add, const auto& twice) const {
    const int sets = plan_.recoding.sets;
    for (int set = sets - 1; set >= 0; --set) {
      for (int i = set; i < plan_.sums_in_row(); i += sets) add(i);
      for (int i = 0; set > 0 && i < plan_.recoding.window; ++i) twice();
    }
  }

  void join_each(std::vector<Sum>& totals) {
    for (std::size_t row = 0; row < rows_; ++row) {
      Sum& total = totals.emplace_back();
      join([&](int i) { total += addend_of<Form>(sums_at(i)[row]); },
           [&] { total = total.doubled(); });
    }
  }

  void join_side_by_side(std::vector<Sum>& totals) {
    const int top = plan_.recoding.sets - 1;
    const std::span<Stored> running = sums_at(top);
    const auto add = [&](int i) {
      for (std::size_t row = 0; row < rows_; ++row) {
        pairs_.push(running[row], sums_at(i)[row], running[row]);
      }
      pairs_.flush();
    };
    join([&](int i) { i == top ? void() : add(i); }, [&] { add(top); });
    for (const Stored& total : running) totals.push_back(Form::to_point(total));
  }

  /// The ith sum of each row in the band. With GLV the sets of the second halves come last.
  std::span<Stored> sums_at(std::size_t i) { return {&set_sums_[i * rows_], rows_}; }

  plan::DigitTablePlan plan_;
  Multiples<Stored> bases_;
  const LaneKernels<G>* lanes_;
  plan::Recoder<Scalar> recoder_;
  std::shared_ptr<PairAdder<F>> adder_;
  PairQueue<F> pairs_;
  util::LargeVector<Stored> table_;
  std::size_t width_ = 0;
  /// The rows in the band that is being summed.
  std::size_t rows_ = 0;
  util::LargeVector<Stored> set_sums_;
};

}  // namespace warpmsm::host
