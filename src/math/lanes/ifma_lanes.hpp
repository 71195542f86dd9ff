// The LaneSet of x86-64's AVX-512 IFMA. Only these functions are compiled for it, with what they
// inline, so no other code can come to hold its instructions.
#pragma once

#include <immintrin.h>

#include "math/lanes/lane_set.hpp"

#define WARPMSM_IFMA gnu::target("avx512f,avx512ifma")

namespace warpmsm::math {

class IfmaLanes {
 public:
  /// This also asks whether the operating system saves the registers.
  static bool is_supported() {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512ifma");
  }

  template <auto kFunction, class... Arguments>
  [[WARPMSM_IFMA, gnu::noinline, gnu::flatten]] static auto call(Arguments&&... arguments) {
    return kFunction(arguments...);
  }

  [[WARPMSM_IFMA]] static void add_low_product(Vector& sum, const Vector& a, const Vector& b) {
    sum = Vector(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  [[WARPMSM_IFMA]] static void add_high_product(Vector& sum, const Vector& a, const Vector& b) {
    sum = Vector(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  /// Plain loads and shuffles, which take a fraction of the time of the gather instruction.
  [[WARPMSM_IFMA]] static void gather(const Eight<const void*>& sources, std::size_t offset,
                                      Vector& first, Vector& second) {
    __m512i pairs[2];  // Of the even lanes, and of the odd.
    for (int odd = 0; odd < 2; ++odd) {
      const __m256i low =
          _mm256_set_m128i(load(sources[2 + odd], offset), load(sources[odd], offset));
      const __m256i high =
          _mm256_set_m128i(load(sources[6 + odd], offset), load(sources[4 + odd], offset));
      pairs[odd] = _mm512_maskz_inserti64x4(kAll, _mm512_castsi256_si512(low), high, 1);
    }
    first = Vector(_mm512_maskz_unpacklo_epi64(kAll, pairs[0], pairs[1]));
    second = Vector(_mm512_maskz_unpackhi_epi64(kAll, pairs[0], pairs[1]));
  }

  [[WARPMSM_IFMA]] static void scatter(const Eight<void*>& places, std::size_t offset,
                                       const Vector& first, const Vector& second) {
    const __m512i pairs[]{_mm512_maskz_unpacklo_epi64(kAll, __m512i(first), __m512i(second)),
                          _mm512_maskz_unpackhi_epi64(kAll, __m512i(first), __m512i(second))};
    for (int odd = 0; odd < 2; ++odd) {
      store(places[odd], offset, _mm512_maskz_extracti32x4_epi32(kAll, pairs[odd], 0));
      store(places[2 + odd], offset, _mm512_maskz_extracti32x4_epi32(kAll, pairs[odd], 1));
      store(places[4 + odd], offset, _mm512_maskz_extracti32x4_epi32(kAll, pairs[odd], 2));
      store(places[6 + odd], offset, _mm512_maskz_extracti32x4_epi32(kAll, pairs[odd], 3));
    }
  }

  [[WARPMSM_IFMA]] static LaneMask zeros(const Vector& a) {
    return {_mm512_testn_epi64_mask(__m512i(a), __m512i(a))};
  }

 private:
  /// The forms without a mask draw a false warning from GCC 12.
  static constexpr __mmask8 kAll = 0xff;

  static __m128i load(const void* source, std::size_t offset) {
    return _mm_loadu_si128(
        reinterpret_cast<const __m128i*>(static_cast<const std::byte*>(source) + offset));
  }

  static void store(void* place, std::size_t offset, __m128i pair) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(static_cast<std::byte*>(place) + offset), pair);
  }
};

}  // namespace warpmsm::math

#undef WARPMSM_IFMA
