// Terms whose sums are known without an MSM, for checking a card: random scalars on the points
// logs[i] * G.
#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "core/backend.hpp"

namespace warpmsm::core {

class KnownTerms {
 public:
  KnownTerms(const Group& group, std::string_view scalar_format)
      : group_(group), format_(codec::scalar_format(group.info(), scalar_format)) {}

  /// Returns the room in which the caller must write the new points, in the raw format.
  std::uint8_t* append(std::span<const std::uint64_t> logs) {
    const std::size_t first = size();
    logs_.insert(logs_.end(), logs.begin(), logs.end());
    while (8 * words_.size() < size() * format_.bytes) words_.push_back(random_());
    points_.resize(size() * group_.info().raw_point_bytes());
    return &points_[first * group_.info().raw_point_bytes()];
  }

  /// Keeps only that many of a scalar's low bytes.
  void shorten(std::size_t term, std::size_t bytes) {
    auto* const scalar = reinterpret_cast<std::uint8_t*>(words_.data()) + term * format_.bytes;
    std::fill(scalar + bytes, scalar + format_.bytes, 0);
  }

  std::size_t size() const { return logs_.size(); }
  std::span<const std::uint64_t> logs() const { return logs_; }

  /// These three are of the first `count` terms.
  Source source(std::size_t count) const {
    return {{points_.data(), count, codec::point_format(group_.info(), "raw")},
            codec::Validation::kKnownMembers};
  }
  codec::ScalarView scalars(std::size_t count) const {
    return {reinterpret_cast<const std::uint8_t*>(words_.data()), count, format_};
  }
  math::RawPoint sum(std::size_t count) const { return group_.known_sum(logs_, scalars(count)); }

 private:
  const Group& group_;
  codec::ScalarFormat format_;
  std::mt19937_64 random_;
  std::vector<std::uint64_t> logs_;
  std::vector<std::uint8_t> points_;
  std::vector<std::uint64_t> words_;
};

}  // namespace warpmsm::core
