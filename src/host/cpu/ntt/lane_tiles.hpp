// The arithmetic of tiles in the lanes, a line at a time.
#pragma once

#include "host/cpu/ntt/tile_arithmetic.hpp"
#include "math/field/powers.hpp"
#include "math/lanes/butterflies52.hpp"
#include "plan/ntt_planner.hpp"

namespace warpmsm::host {

/// A field with fewer roots than fill a tile has no use for the lanes.
template <class Params>
concept HasLongTransforms = math::kTwoAdicity<math::Modulus<Params>> >= plan::kTileLevels;

template <HasLongTransforms Params, class Lanes>
class LaneTiles final : public TileArithmetic {
  using M = math::Modulus<Params>;
  using Steps = math::Butterflies52<M, Lanes>;
  using Line = typename Steps::Rep;
  static_assert(plan::kTileLevels <= 10, "values grow at each level");

 public:
  static const TileArithmetic& instance() {
    static constexpr LaneTiles kInstance;
    return kInstance;
  }

  std::size_t line_bytes() const override { return sizeof(Line); }
  int extra_bits() const override { return math::Limbs52<M, Lanes>::kExtraBits; }

  void load(std::byte* lines, std::size_t count, const math::Eight<const void*>& firsts,
            std::size_t step) const override {
    Lanes::template call<load_lines>(reinterpret_cast<Line*>(lines), count, firsts, step);
  }

  void store(const std::byte* lines, std::size_t count, const math::Eight<void*>& firsts,
             std::size_t step) const override {
    Lanes::template call<store_lines>(reinterpret_cast<const Line*>(lines), count, firsts, step);
  }

  void multiply(std::byte* line, const std::byte* factor) const override {
    Lanes::template call<Steps::multiply>(*reinterpret_cast<Line*>(line),
                                          *reinterpret_cast<const Line*>(factor));
  }

  void from_natural_order(const Butterflies& block) const override {
    Lanes::template call<run_block<true>>(block);
  }

  void from_reversed_order(const Butterflies& block) const override {
    Lanes::template call<run_block<false>>(block);
  }

 private:
  /// The addresses are copied, so that the compiler knows that no store changes them.
  [[gnu::always_inline]] static void load_lines(Line* lines, std::size_t count,
                                                math::Eight<const void*> firsts, std::size_t step) {
    for (std::size_t line = 0; line < count; ++line) {
      fetch_later_line(firsts, line, count, step);
      Steps::load(lines[line], firsts, line * step);
    }
  }

  [[gnu::always_inline]] static void store_lines(const Line* lines, std::size_t count,
                                                 math::Eight<void*> firsts, std::size_t step) {
    for (std::size_t line = 0; line < count; ++line) {
      fetch_later_line(firsts, line, count, step);
      Steps::store(lines[line], firsts, line * step);
    }
  }

  template <bool kFromNaturalOrder>
  [[gnu::always_inline]] static void run_block(Butterflies block) {
    const std::size_t half = std::size_t{1} << block.level;
    auto* const us = reinterpret_cast<Line*>(block.lines);
    Line* const vs = us + half;
    const auto* const twiddle = reinterpret_cast<const Line*>(block.twiddle);
    // Negating the twiddle only swaps two results, or two operands.
    Line* const firsts = block.is_negated ? vs : us;
    Line* const seconds = block.is_negated ? us : vs;
    const bool shrinks = block.level % Steps::kLevelsBetweenShrinks == 0;
    for (std::size_t i = 0; i < half; ++i) {
      if constexpr (kFromNaturalOrder) {
        Steps::multiply_and_add(firsts[i], seconds[i], us[i], vs[i], twiddle);
      } else {
        Steps::add_and_multiply(us[i], vs[i], firsts[i], seconds[i], twiddle, shrinks);
      }
    }
  }
};

}  // namespace warpmsm::host
