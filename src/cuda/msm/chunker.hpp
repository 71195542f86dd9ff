// Cuts the rows of a pass into chunks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/requests.hpp"
#include "plan/gpu/gpu_planner.hpp"

namespace warpmsm::cuda {

class Chunker {
 public:
  Chunker(std::span<const core::Row> rows, const plan::GpuPlan& plan)
      : rows_(rows), plan_(plan), remaining_(core::terms_in(rows)) {}

  /// Moves to the next chunk, and returns false if there is none.
  bool advance() {
    first_term_ += terms_;
    terms_ = plan_.next_chunk(terms_, remaining_);
    remaining_ -= terms_;
    first_row_ = row_;
    parts_.clear();
    for (std::size_t taken = 0; taken < terms_; taken += parts_.back().scalars.size) {
      const core::Row& row = rows_[row_];
      const std::size_t count = std::min(terms_ - taken, row.scalars.size - term_);
      parts_.push_back(row.slice(term_, count));
      term_ += count;
      if (term_ == row.scalars.size) {
        ++row_;
        term_ = 0;
      }
    }
    return terms_ > 0;
  }

  std::uint32_t terms() const { return terms_; }
  /// Counted from the start of the pass.
  std::uint64_t first_term() const { return first_term_; }

  /// What the chunk holds of each row, from `first_row` on.
  std::span<const core::Row> parts() const { return parts_; }
  std::uint32_t first_row() const { return first_row_; }

 private:
  std::span<const core::Row> rows_;
  const plan::GpuPlan& plan_;
  std::uint64_t remaining_;
  std::uint32_t row_ = 0;  // Where the next chunk starts.
  std::size_t term_ = 0;

  std::uint64_t first_term_ = 0;
  std::uint32_t terms_ = 0;
  std::uint32_t first_row_ = 0;
  std::vector<core::Row> parts_;
};

}  // namespace warpmsm::cuda
