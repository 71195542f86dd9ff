// The arithmetic of tiles on any processor, a value at a time.
#pragma once

#include <bit>
#include <cstring>

#include "host/cpu/ntt/tile_arithmetic.hpp"
#include "math/field/butterflies64.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"

namespace warpmsm::host {

template <class Params>
class SingleTiles final : public TileArithmetic {
  using Fr = math::Fp<Params, math::Limbs64>;
  using Int = typename Fr::Int;
  using M = typename Fr::M;
  using Rep = math::Limbs64::Rep<M>;
  /// Whether a line's values run past Fr's bound, as Butterflies64 leaves them.
  static constexpr bool kIsLoose = Fr::kLazy;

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
    const auto* next = reinterpret_cast<const Rep*>(lines);
    for (std::size_t line = 0; line < count; ++line) {
      fetch_later_line(firsts, line, count, step);
      for (void* first : firsts) {
        store_lowest(static_cast<std::byte*>(first) + line * step, element(*next++));
      }
    }
  }

  void multiply(std::byte* line, const std::byte* factor) const override {
    for (int lane = 0; lane < math::kLanes; ++lane) {
      Rep& value = reinterpret_cast<Rep*>(line)[lane];
      store_lowest(&value, element(value) * reinterpret_cast<const Fr*>(factor)[lane]);
    }
  }

  void from_natural_order(const Butterflies& block) const override { run<true>(block); }
  void from_reversed_order(const Butterflies& block) const override { run<false>(block); }

 private:
  static Fr element(const Rep& value) {
    if constexpr (kIsLoose)
      return std::bit_cast<Fr>(math::Butterflies64<M, math::PortableRows>::shrink(value));
    return std::bit_cast<Fr>(value);
  }

  [[gnu::always_inline]] static void store_lowest(void* place, const Fr& value) {
    math::Limbs64::store(place, std::bit_cast<Rep>(value.lowest()));
  }

  [[gnu::noinline]] static void reduce(std::byte* bytes) {
    const Int value = math::reduce(math::load<Int>(reinterpret_cast<const std::uint8_t*>(bytes)),
                                   Params::kModulus);
    std::memcpy(bytes, &value, sizeof value);
  }

  template <bool kFromNaturalOrder>
  static void run(const Butterflies& block) {
    if constexpr (!kIsLoose) {
      run_in_field<kFromNaturalOrder>(block);
    } else if (math::use_adx) {
      run_loosely<kFromNaturalOrder, math::Butterflies64<M, math::AdxRows>>(block);
    } else {
      run_loosely<kFromNaturalOrder, math::Butterflies64<M, math::PortableRows>>(block);
    }
  }

  template <bool kFromNaturalOrder, class Loose>
  static void run_loosely(const Butterflies& block) {
    math::Eight<typename Loose::Twiddle> twiddles;
    for (int lane = 0; block.twiddle != nullptr && lane < math::kLanes; ++lane) {
      twiddles[lane] = typename Loose::Twiddle(reinterpret_cast<const Rep*>(block.twiddle)[lane]);
    }
    const std::size_t half = std::size_t{math::kLanes} << block.level;
    Rep* const u = reinterpret_cast<Rep*>(block.lines);
    Rep* const v = u + half;
    // Negating the twiddle is the same as swapping two results, or two operands.
    Rep* const first = block.is_negated ? v : u;
    Rep* const second = block.is_negated ? u : v;
    for (std::size_t i = 0; i < half; ++i) {
      const auto* twiddle = block.twiddle != nullptr ? &twiddles[i % math::kLanes] : nullptr;
      if constexpr (kFromNaturalOrder) {
        Loose::from_natural_order(u[i], v[i], twiddle, first[i], second[i]);
      } else {
        Loose::from_reversed_order(first[i], second[i], twiddle, u[i], v[i]);
      }
    }
  }

  template <bool kFromNaturalOrder>
  [[gnu::flatten]] static void run_in_field(const Butterflies& block) {
    auto* const values = reinterpret_cast<Fr*>(block.lines);
    const auto* const twiddles = reinterpret_cast<const Fr*>(block.twiddle);
    const std::size_t half = std::size_t{math::kLanes} << block.level;
    for (std::size_t i = 0; i < half; ++i) {
      const auto twisted = [&](const Fr& value) {
        return twiddles != nullptr ? value * twiddles[i % math::kLanes] : value;
      };
      Fr& u = values[i];
      Fr& v = values[half + i];
      if constexpr (kFromNaturalOrder) {
        const Fr product = twisted(v);
        const Fr first = u;
        (block.is_negated ? v : u) = first + product;
        (block.is_negated ? u : v) = first - product;
      } else {
        const Fr difference = (block.is_negated ? v : u) - (block.is_negated ? u : v);
        u = u + v;
        v = twisted(difference);
      }
    }
  }
};

}  // namespace warpmsm::host
