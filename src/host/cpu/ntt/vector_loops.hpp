// core::VectorArithmetic in the shape that suits a CPU, with a short loop for each operation.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/vector_arithmetic.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"

namespace warpmsm::host {

template <class Params>
class VectorLoops {
  using Fr = math::Fp<Params, math::Limbs64>;
  using Rep = math::Limbs64::Rep<typename Fr::M>;
  using Shared = core::VectorArithmetic<Fr>;

 public:
  /// It does what core::VectorArithmetic::run does.
  static std::uint64_t run(const core::VectorWork& work, std::uint64_t begin, std::uint64_t end) {
    Fr* const results = reinterpret_cast<Fr*>(work.results);
    Reader a(work.a);
    Reader b(work.b);
    const auto write = [&](const auto& result) { return write_each(results, begin, end, result); };
    switch (work.operation) {
      case core::VectorOperation::kAdd:
        return write([&](std::uint64_t i) { return a[i] + b[i]; });
      case core::VectorOperation::kSubtract:
        return write([&](std::uint64_t i) { return a[i] - b[i]; });
      case core::VectorOperation::kMultiply: {
        if (work.a.stride != 0 && work.b.stride != 0) {
          // In two passes no product waits for the one before it.
          write([&](std::uint64_t i) { return a[i] * b[i]; });
          return write([&](std::uint64_t i) { return Shared::for_plain_product(results[i]); });
        }
        const Fr repeated = Shared::for_plain_product(work.a.stride == 0 ? a[0] : b[0]);
        Reader& others = work.a.stride == 0 ? b : a;
        return write([&](std::uint64_t i) { return others[i] * repeated; });
      }
      case core::VectorOperation::kPick:
        return write([&](std::uint64_t i) { return a[Shared::picked(work, i)]; });
      case core::VectorOperation::kInvert:
        if (math::convert_batch<ToPlainInverse>(Reader(work.a, begin), end - begin,
                                                results + begin))
          return end;
        [[fallthrough]];  // The shared code finds the zero.
      default:
        return Shared::run(work, begin, end);
    }
  }

 private:
  template <class Result>
  WARPMSM_OUT_OF_LINE static std::uint64_t write_each(Fr* results, std::uint64_t begin,
                                                      std::uint64_t end, Result result) {
    for (std::uint64_t i = begin; i < end; ++i)
      math::Limbs64::store(results + i, std::bit_cast<Rep>(result(i).lowest()));
    return end;
  }

  class Reader {
   public:
    explicit Reader(const core::VectorOperand& vector, std::uint64_t first = 0) : vector_(vector) {
      vector_.data = vector[first];
      const std::uintptr_t places = reinterpret_cast<std::uintptr_t>(vector.data) | vector.stride;
      is_raw_ = !vector.format.narrow && vector.format.is_plain() && places % alignof(Fr) == 0;
    }

    /// The result holds until the next call. A raw scalar is used where it lies, if its top word
    /// shows that it is below r.
    const Fr& operator[](std::uint64_t i) {
      constexpr std::size_t kTopWord = sizeof(Rep) - sizeof kTopOfOrder;
      const std::uint8_t* const bytes = vector_[i];
      if (is_raw_ && math::load<std::uint64_t>(bytes + kTopWord) < kTopOfOrder) [[likely]]
        return *reinterpret_cast<const Fr*>(bytes);
      if (vector_.stride != 0 || !has_decoded_) decoded_ = Shared::read(vector_, i);
      has_decoded_ = true;
      return decoded_;
    }

   private:
    static constexpr std::uint64_t kTopOfOrder = math::convert<Rep>(Fr::M::kValue)[Rep::kWords - 1];

    core::VectorOperand vector_;
    bool is_raw_;
    bool has_decoded_ = false;
    Fr decoded_{};
  };

  struct ToPlainInverse {
    using F = Fr;
    static const F& denominator(const F& a) { return a; }  // NOLINT(*-ref-from-parameter)
    static F scaled(const F& inverse) { return Shared::for_plain_inverse(inverse); }
    static F store(const F& /*a*/, const F& inverse) { return inverse.lowest(); }
  };
};

}  // namespace warpmsm::host
