#include "plan/cpu/row_waves.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace warpmsm::plan {
namespace {

/// A thread takes about as long to start as this many terms take to add.
constexpr std::uint64_t kTermsPerThread = 4;

/// Joining a row's windows takes as long as this many terms, however many threads it has.
constexpr double kSerialTerms = 16;

/// Threads that share a row repeat some work, so its speed grows as their number to this power.
constexpr double kScaling = 0.95;

/// A number of rows from the front, the longest first, with threads in proportion to their lengths.
class Front {
 public:
  Front(std::span<const std::uint64_t> lengths, int threads)
      : lengths_(lengths), threads_(threads), terms_(std::reduce(lengths.begin(), lengths.end())) {}

  std::size_t size() const { return lengths_.size(); }
  std::uint64_t terms() const { return terms_; }

  int threads_of(std::size_t i) const {
    return std::max(1, static_cast<int>(lengths_[i] * threads_ / terms_));
  }

  /// Terms in a unit of time, or zero if there are too few threads.
  double rate() const {
    double time = 0;
    int used = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      time = std::max(time, static_cast<double>(lengths_[i]) / std::pow(threads_of(i), kScaling));
      used += threads_of(i);
    }
    return used > threads_ ? 0 : static_cast<double>(terms_) / (time + kSerialTerms);
  }

 private:
  std::span<const std::uint64_t> lengths_;
  int threads_;
  std::uint64_t terms_;
};

Front fastest_front(std::span<const std::uint64_t> lengths, int threads) {
  Front best(lengths.first(1), threads);
  // With hundreds of threads, trying every number of rows would take longer than it saves.
  for (auto rows = std::min<std::size_t>(lengths.size(), threads); rows > 1;
       rows -= 1 + rows / 64) {
    const Front front(lengths.first(rows), threads);
    if (front.rate() > best.rate()) best = front;
  }
  return best;
}

}  // namespace

std::uint64_t cost_in_terms(std::uint64_t terms, std::span<const int> sample, int width) {
  constexpr int kReadingBits = 7;  // Reading a term takes about as long as adding that many bits.
  std::uint64_t bits = 0;
  for (const int length : sample) bits += kReadingBits + length;
  const std::uint64_t full_bits = sample.size() * (kReadingBits + width);
  // Rounding to eighths keeps the sample's luck from telling equal rows apart.
  const std::uint64_t eighths = (16 * bits + full_bits) / std::max<std::uint64_t>(1, 2 * full_bits);
  return std::max<std::uint64_t>(1, eighths == 0 ? terms / 16 : terms * eighths / 8);
}

std::vector<Wave> share_rows(std::span<const std::uint64_t> lengths, int threads) {
  std::vector<std::size_t> order(lengths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t row) { return lengths[row]; });
  std::vector<std::uint64_t> sorted;
  sorted.reserve(order.size());
  for (const std::size_t row : order) sorted.push_back(lengths[row]);
  std::uint64_t left = std::reduce(sorted.begin(), sorted.end());
  threads = static_cast<int>(std::min<std::uint64_t>(threads, 1 + left / kTermsPerThread));

  std::vector<Wave> waves;
  bool is_queue = false;
  for (std::size_t next = 0; next < sorted.size();) {
    if (left >= sorted[next] * threads) {
      // Rows that are within a thread's share of what is left queue up, with one thread each.
      if (!std::exchange(is_queue, true)) waves.push_back({{}, threads});
      for (int i = 0; i < threads; ++i, left -= sorted[next++]) {
        waves.back().rows.push_back({order[next], 1});
      }
    } else {
      const Front front = fastest_front(std::span(sorted).subspan(next), threads);
      is_queue = false;
      waves.push_back({{}, static_cast<int>(front.size())});
      for (std::size_t i = 0; i < front.size(); ++i) {
        waves.back().rows.push_back({order[next++], front.threads_of(i)});
      }
      left -= front.terms();
    }
  }
  return waves;
}

}  // namespace warpmsm::plan
