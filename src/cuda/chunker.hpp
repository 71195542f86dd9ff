// Cuts the rows of a pass into chunks, and lays each chunk out for few copies to the device.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/backend.hpp"
#include "cuda/kernels.hpp"

namespace warpmsm::cuda {

class Chunker {
 public:
  using Piece = std::span<const std::uint8_t>;

  Chunker(std::span<const core::Row> rows, const core::GpuPlan& plan) : rows_(rows), plan_(plan) {
    for (const core::Row& row : rows) remaining_ += row.scalars.size;
  }

  /// Moves to the next chunk. False after the last.
  bool advance() {
    terms_ = plan_.next_chunk(terms_, remaining_);
    remaining_ -= terms_;
    parts_.clear();
    pieces_.clear();
    for (std::uint32_t taken = 0; taken < terms_; taken += parts_.back().terms) {
      const core::Row& row = rows_[row_];
      const auto count = static_cast<std::uint32_t>(
          std::min<std::size_t>(terms_ - taken, row.scalars.size - term_));
      if (taken == 0) first_base_ = row.offset + term_;
      parts_.push_back({taken, count, static_cast<std::uint32_t>(row.offset + term_), row_});
      append(pieces_, {row.scalars[term_], row.scalars.slice(term_, count).bytes()});
      term_ += count;
      if (term_ == row.scalars.size) {
        ++row_;
        term_ = 0;
      }
    }
    gather_short_pieces();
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
  /// To be laid end to end.
  const std::vector<Piece>& scalars() const { return pieces_; }

 private:
  static void append(std::vector<Piece>& pieces, Piece next) {
    if (pieces.empty() || next.data() != pieces.back().data() + pieces.back().size()) {
      pieces.push_back(next);
    } else {
      pieces.back() = {pieces.back().data(), pieces.back().size() + next.size()};
    }
  }

  /// Starting a copy to the device takes about as long as moving 32 KiB within the host.
  void gather_short_pieces() {
    const auto is_short = [](Piece piece) { return piece.size() < 32768; };
    std::size_t bytes = 0;
    for (const Piece piece : pieces_) bytes += is_short(piece) ? piece.size() : 0;
    gathered_.resize(bytes);
    std::uint8_t* next = gathered_.data();
    for (Piece piece : std::exchange(pieces_, {})) {
      if (is_short(piece)) {
        std::ranges::copy(piece, next);
        piece = {next, piece.size()};
        next += piece.size();
      }
      append(pieces_, piece);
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
  std::vector<Piece> pieces_;
  std::vector<std::uint8_t> gathered_;
};

}  // namespace warpmsm::cuda
