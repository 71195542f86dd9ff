// The arithmetic of tiles on any processor, a value at a time.
#pragma once

#include <cstring>

#include "host/cpu/ntt/tile_arithmetic.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"

namespace warpmsm::host {

template <class Params>
class SingleTiles final : public TileArithmetic {
  using Fr = math::Fp<Params, math::Limbs64>;
  using Int = typename Fr::Int;

 public:
  static const TileArithmetic& instance() {
    static constexpr SingleTiles kInstance;
    return kInstance;
  }

  std::size_t line_bytes() const override { return sizeof(math::Eight<Fr>); }
  int extra_bits() const override { return 0; }

  void load(std::byte* lines, std::size_t count, const math::Eight<const void*>& firsts,
            std::size_t step) const override {
    constexpr int kTop = Int::kWords - 1;
    for (std::size_t line = 0; line < count; ++line) {
      fetch_later_line(firsts, line, count, step);
      for (const void* first : firsts) {
        const std::uint8_t* bytes = static_cast<const std::uint8_t*>(first) + line * step;
        std::memcpy(lines, bytes, sizeof(Int));
        if (math::load<Int>(bytes)[kTop] >= Params::kModulus[kTop]) [[unlikely]]
          reduce(lines);
        lines += sizeof(Int);
      }
    }
  }

  void store(const std::byte* lines, std::size_t count, const math::Eight<void*>& firsts,
             std::size_t step) const override {
    const auto* next = reinterpret_cast<const Fr*>(lines);
    for (std::size_t line = 0; line < count; ++line) {
      fetch_later_line(firsts, line, count, step);
      for (void* first : firsts) {
        const Fr value = next++->lowest();
        std::memcpy(static_cast<std::byte*>(first) + line * step, &value, sizeof value);
      }
    }
  }

  void multiply(std::byte* line, const std::byte* factor) const override {
    for (int lane = 0; lane < math::kLanes; ++lane) {
      Fr& value = reinterpret_cast<Fr*>(line)[lane];
      value = value * reinterpret_cast<const Fr*>(factor)[lane];
    }
  }

  [[gnu::flatten]] void from_natural_order(const Butterflies& block) const override {
    for_each_pair(block, [&](Fr& u, Fr& v, const Fr* twiddle) {
      const Fr product = twiddle != nullptr ? v * *twiddle : v;
      const Fr first = u;
      (block.is_negated ? v : u) = first + product;
      (block.is_negated ? u : v) = first - product;
    });
  }

  [[gnu::flatten]] void from_reversed_order(const Butterflies& block) const override {
    for_each_pair(block, [&](Fr& u, Fr& v, const Fr* twiddle) {
      const Fr difference = (block.is_negated ? v : u) - (block.is_negated ? u : v);
      u = u + v;
      v = twiddle != nullptr ? difference * *twiddle : difference;
    });
  }

 private:
  [[gnu::noinline]] static void reduce(std::byte* bytes) {
    const Int value = math::reduce(math::load<Int>(reinterpret_cast<const std::uint8_t*>(bytes)),
                                   Params::kModulus);
    std::memcpy(bytes, &value, sizeof value);
  }

  static void for_each_pair(const Butterflies& block, const auto& butterfly) {
    auto* const values = reinterpret_cast<Fr*>(block.lines);
    const auto* const twiddles = reinterpret_cast<const Fr*>(block.twiddle);
    const std::size_t half = std::size_t{math::kLanes} << block.level;
    for (std::size_t i = 0; i < half; ++i) {
      butterfly(values[i], values[half + i],
                twiddles != nullptr ? twiddles + i % math::kLanes : nullptr);
    }
  }
};

}  // namespace warpmsm::host
