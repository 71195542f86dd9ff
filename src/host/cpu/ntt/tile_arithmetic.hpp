// The CPU runs eight small transforms side by side, as a tile. A line of the tile holds one value
// of each, in whatever form suits the arithmetic. This is all that the passes need of a field.
#pragma once

#include <cstddef>

#include "math/lanes/lane_set.hpp"

namespace warpmsm::host {

/// The butterflies of one block. plan/ntt_planner.hpp has both kinds.
struct Butterflies {
  /// Each line of the first half is a u, and the line that far into the second half is its v.
  std::byte* lines;
  /// Each half has 2^level lines. The level is counted within the tile, from its lowest bit.
  int level;
  /// A line, or null for 1.
  const std::byte* twiddle;
  /// Whether the twiddle is minus that line.
  bool is_negated;
};

/// Lines are aligned to 64 bytes.
class TileArithmetic {
 public:
  virtual std::size_t line_bytes() const = 0;

  /// A twiddle or a scale is loaded from its Montgomery form times two to this power.
  virtual int extra_bits() const = 0;

  /// Each lane's values lie `step` bytes apart. They may be r or more.
  virtual void load(std::byte* lines, std::size_t count, const math::Eight<const void*>& firsts,
                    std::size_t step) const = 0;
  /// They are then below r.
  virtual void store(const std::byte* lines, std::size_t count, const math::Eight<void*>& firsts,
                     std::size_t step) const = 0;

  virtual void multiply(std::byte* line, const std::byte* factor) const = 0;

  /// A tile must be stored after at most plan::kTileLevels of either.
  virtual void from_natural_order(const Butterflies& block) const = 0;
  virtual void from_reversed_order(const Butterflies& block) const = 0;

 protected:
  ~TileArithmetic() = default;
};

/// A tile's values may lie a page or more apart, where the processor does not fetch ahead by
/// itself.
template <class Address>
[[gnu::always_inline]] inline void fetch_later_line(const math::Eight<Address>& firsts,
                                                    std::size_t line, std::size_t count,
                                                    std::size_t step) {
  constexpr std::size_t kFetchDistance = 6;
  if (line + kFetchDistance >= count) return;
  for (const void* first : firsts) {
    __builtin_prefetch(static_cast<const std::byte*>(first) + (line + kFetchDistance) * step + 16);
  }
}

}  // namespace warpmsm::host
