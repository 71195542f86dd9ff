// Arithmetic on vectors of scalars, for the host and the device. Each result is raw and below r.
#pragma once

#include <cstddef>
#include <cstdint>

#include "codec/scalar_codec.hpp"
#include "math/curve/batch_inversion.hpp"

namespace warpmsm::core {

/// What result i is, from the vectors a and b.
enum class VectorOperation : std::uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  /// 1 / a[i].
  kInvert,
  /// a[b[i]], where b holds indices that are in range.
  kPick,
  /// a[i] + a[i + count] + a[i + 2 count] + ..., where there are `count` results.
  kFold,
  /// a[0] times each a[k + 1] for which bit k of i is set. Those are in Montgomery form, and all
  /// are below r.
  kProductsByBits,
  /// The sum of b[t] * a[columns[t]] over the terms t of row i. Both are packed and below r, and b
  /// is in Montgomery form.
  kSparseRows,
};

/// Where the terms of a sparse matrix lie. Row i has those from starts[i] to starts[i + 1].
struct SparseRows {
  const std::uint32_t* starts;
  const std::uint32_t* columns;
};

struct VectorOperand {
  WARPMSM_INLINE const std::uint8_t* operator[](std::uint64_t i) const { return data + i * stride; }

  const std::uint8_t* data;
  std::uint64_t size;
  std::size_t stride;
  codec::ScalarFormat format;

  /// One scalar alone is repeated.
  static VectorOperand of(codec::ScalarView view) {
    return {view.data, view.size, view.size == 1 ? 0 : view.stride, view.format};
  }
};

struct VectorWork {
  VectorOperation operation;
  VectorOperand a;
  VectorOperand b;
  std::uint64_t count;
  /// It is aligned to 16 bytes.
  std::uint8_t* results;
  SparseRows rows{};
};

/// Plain integers serve as Montgomery forms here. Sums and differences need nothing more, and a
/// product or an inverse is then put right by a constant.
template <class Fr>
class VectorArithmetic {
  using Int = typename Fr::Int;

 public:
  /// Computes the results from `begin` to `end`. Returns the index of the first zero that it was
  /// asked to invert, or else `end`. For kProductsByBits, `begin` is a multiple of a power of two
  /// that is at least their number.
  static WARPMSM_INLINE std::uint64_t run(const VectorWork& work, std::uint64_t begin,
                                          std::uint64_t end) {
    Fr* const results = reinterpret_cast<Fr*>(work.results) + begin;
    if (work.operation == VectorOperation::kInvert) return invert(work.a, begin, end, results);
    WARPMSM_NO_UNROLL
    for (std::uint64_t i = begin; i < end; ++i) {
      const bool is_product = work.operation == VectorOperation::kProductsByBits;
      results[i - begin] =
          (is_product ? product_by_bits(work.a, begin, i, results) : combine(work, i)).lowest();
    }
    return end;
  }

  // The CPU's own loops share the next four.

  static WARPMSM_NO_INLINE Fr read(const VectorOperand& vector, std::uint64_t i) {
    return Fr::from_montgomery(codec::decode_scalar<Fr>(vector[i], vector.format));
  }

  /// The index that result i of a kPick reads. The caller may have changed it since it was checked.
  static WARPMSM_INLINE std::uint64_t picked(const VectorWork& work, std::uint64_t i) {
    const std::uint64_t index = codec::load_word(work.b[i], work.b.format);
    return index < work.a.size ? index : 0;
  }

  /// Puts a product right, or else one of its factors beforehand.
  static WARPMSM_INLINE Fr for_plain_product(const Fr& a) {
    return a * Fr::template constant<Fr::M::kR>();
  }

  /// Puts an inverse right. That of a / R has the Montgomery form R^2 / a.
  static WARPMSM_INLINE Fr for_plain_inverse(const Fr& inverse) {
    return Fr::from_montgomery(Fr::from_montgomery(inverse.to_integer()).to_integer());
  }

 private:
  static WARPMSM_INLINE Fr combine(const VectorWork& work, std::uint64_t i) {
    if (work.operation == VectorOperation::kPick) return read(work.a, picked(work, i));
    if (work.operation == VectorOperation::kSparseRows) return sum_row(work, i);
    Fr a = read(work.a, i);
    if (work.operation == VectorOperation::kFold) {
      WARPMSM_NO_UNROLL
      for (i += work.count; i < work.a.size; i += work.count) a = a + read(work.a, i);
      return a;
    }
    const Fr b = read(work.b, i);
    if (work.operation == VectorOperation::kMultiply) return for_plain_product(a * b);
    return work.operation == VectorOperation::kAdd ? a + b : a - b;
  }

  static WARPMSM_INLINE Fr sum_row(const VectorWork& work, std::uint64_t row) {
    const Fr* const values = reinterpret_cast<const Fr*>(work.a.data);
    const Fr* const coefficients = reinterpret_cast<const Fr*>(work.b.data);
    Fr sum{};
    WARPMSM_NO_UNROLL
    for (std::uint32_t t = work.rows.starts[row]; t < work.rows.starts[row + 1]; ++t)
      sum = sum + coefficients[t] * values[work.rows.columns[t]];
    return sum;
  }

  /// The first of a run takes a product for each of its bits, and each later one a single product.
  static WARPMSM_INLINE Fr product_by_bits(const VectorOperand& factors, std::uint64_t begin,
                                           std::uint64_t i, const Fr* earlier) {
    const auto factor = [&](int k) { return Fr::from_montgomery(math::load<Int>(factors[k])); };
    const std::uint64_t rest = i & (i - 1);
    Fr product = i == begin ? factor(0) : earlier[rest - begin];
    std::uint64_t bits = i == begin ? i : i - rest;
    WARPMSM_NO_UNROLL
    for (int k = 1; bits != 0; ++k, bits /= 2) {
      if (bits % 2 != 0) product = product * factor(k);
    }
    return product;
  }

  struct Values {
    WARPMSM_INLINE Fr operator[](std::size_t i) const { return read(vector, first + i); }
    const VectorOperand& vector;
    std::uint64_t first;
  };

  struct ToPlainInverse {
    using F = Fr;
    static WARPMSM_INLINE F denominator(const F& a) { return a; }
    static WARPMSM_INLINE F store(const F& /*a*/, const F& inverse) {
      return for_plain_inverse(inverse);
    }
  };

  static WARPMSM_INLINE std::uint64_t invert(const VectorOperand& vector, std::uint64_t begin,
                                             std::uint64_t end, Fr* results) {
    if (math::convert_batch<ToPlainInverse>(Values{vector, begin}, end - begin, results))
      return end;
    while (begin < end && !read(vector, begin).is_zero()) ++begin;
    return begin;
  }
};

}  // namespace warpmsm::core
