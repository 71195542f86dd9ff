// A batch of MSMs with its answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/backend.hpp"
#include "support/oracle.hpp"

namespace warpmsm::bench {

struct Shape {
  std::size_t row_terms;
  testing::Distribution distribution = testing::Distribution::kUniform;
  std::size_t rows = 1;
  /// Whether each row has bases of its own.
  bool own_bases = false;
  /// If it is not zero, the scalars come as unsigned integers of that size, and not as wide as r.
  int narrow_bytes = 0;

  std::size_t bases() const { return own_bases ? rows * row_terms : row_terms; }
  bool operator==(const Shape&) const = default;
};

class Workload {
 public:
  /// Valid until the next call. The last one is kept, since the next benchmark often wants it too.
  static const Workload& get(const std::string& group, const Shape& shape);

  codec::PointView points() const;
  std::span<const core::Row> rows() const { return rows_; }

  std::size_t input_bytes() const {
    return points().size * points().stride + scalars_.size() * scalars_.front().size();
  }

  /// Throws unless these are the answers.
  void check(const std::vector<math::RawPoint>& results) const;

 private:
  void prepare(const std::string& group, const Shape& shape);

  std::string group_;
  Shape shape_{};
  std::vector<std::int64_t> logs_;
  std::vector<std::uint8_t> points_;
  std::vector<std::vector<std::uint8_t>> scalars_;  // Each row apart, as callers have them.
  std::vector<core::Row> rows_;
  std::vector<math::RawPoint> expected_;
};

}  // namespace warpmsm::bench
