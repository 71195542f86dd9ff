// Cuts the rows of a pass into chunks, and lays each chunk out for one copy to the device.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/backend.hpp"
#include "cuda/kernels.hpp"

namespace warpmsm::cuda {

class Chunker {
 public:
  Chunker(std::span<const core::Row> rows, const core::GpuPlan& plan) : rows_(rows), plan_(plan) {
    for (const core::Row& row : rows) remaining_ += row.scalars.size;
  }

  /// Moves to the next chunk. False after the last.
  bool advance() {
    terms_ = plan_.next_chunk(terms_, remaining_);
    remaining_ -= terms_;
    parts_.clear();
    gathered_.clear();
    for (std::uint32_t taken = 0; taken < terms_; taken += parts_.back().terms) {
      const core::Row& row = rows_[row_];
      const auto count = static_cast<std::uint32_t>(
          std::min<std::size_t>(terms_ - taken, row.scalars.size - term_));
      if (taken == 0) first_base_ = row.offset + term_;
      parts_.push_back({taken, count, static_cast<std::uint32_t>(row.offset + term_), row_});
      append({row.scalars[term_], row.scalars.slice(term_, count).bytes()});
      term_ += count;
      if (term_ == row.scalars.size) {
        ++row_;
        term_ = 0;
      }
    }
    return terms_ > 0;
  }

  /// For points that come with the chunk: counts its one part's bases from zero, and returns
  /// where they really start.
  std::size_t rebase() {
    parts_.front().first_base = 0;
    return first_base_;
  }

  std::uint32_t terms() const { return terms_; }
  std::span<const RowPart> parts() const { return parts_; }
  std::span<const std::uint8_t> scalars() const { return scalars_; }

 private:
  /// Rows that do not lie end to end are gathered: a copy for each would take some 10 us.
  void append(std::span<const std::uint8_t> bytes) {
    if (parts_.size() == 1) {
      scalars_ = bytes;
    } else if (gathered_.empty() && bytes.data() == scalars_.data() + scalars_.size()) {
      scalars_ = {scalars_.data(), scalars_.size() + bytes.size()};
    } else {
      gathered_.reserve(std::size_t{terms_} * rows_.front().scalars.format.stride);
      if (gathered_.empty()) gathered_.assign(scalars_.begin(), scalars_.end());
      gathered_.insert(gathered_.end(), bytes.begin(), bytes.end());
      scalars_ = gathered_;
    }
  }

  std::span<const core::Row> rows_;
  const core::GpuPlan& plan_;
  std::uint64_t remaining_ = 0;
  std::uint32_t row_ = 0;  // Where the next chunk starts.
  std::size_t term_ = 0;

  std::uint32_t terms_ = 0;
  std::size_t first_base_ = 0;
  std::vector<RowPart> parts_;
  std::span<const std::uint8_t> scalars_;
  std::vector<std::uint8_t> gathered_;
};

}  // namespace warpmsm::cuda
