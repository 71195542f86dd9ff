// Montgomery arithmetic on eight values at once, in limbs of 52 bits.
//
// Between operations every value is below 2p, and every limb below 2^52. Within one, a limb's other
// twelve bits collect carries. N limbs make a radix R' of at least 16 R, so any product, and any
// sum of two, comes out below 2p with no subtraction. So does one product with a factor of 4p.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/field/modulus.hpp"
#include "math/lanes/lane_set.hpp"

namespace warpmsm::math {

/// At run time, each public function must be reached through Lanes::call.
template <class M, LaneSet Lanes>
class Limbs52 {
  static constexpr int kBits = 52;
  static constexpr std::uint64_t kMask = (std::uint64_t{1} << kBits) - 1;
  static constexpr int kWords = M::Int::kBits / 64;

 public:
  static constexpr int N = M::Int::kBits / kBits + 1;
  /// R' is R times two to this power.
  static constexpr int kExtraBits = kBits * N - M::Int::kBits;
  static_assert(kExtraBits >= 4 && kWords % 2 == 0);

  struct alignas(64) Rep {
    Vector limbs[N];
  };

  /// Gives every lane value * 2^shift. At run time GCC would do that a lane at a time.
  static consteval Rep broadcast(const typename M::Int& value, int shift = 0) {
    std::uint64_t limbs[N]{};
    for (int bit = 0; bit < M::Int::kBits; ++bit) {
      limbs[(bit + shift) / kBits] |= std::uint64_t{value.bit(bit)} << (bit + shift) % kBits;
    }
    Rep rep{};
    for (int i = 0; i < N; ++i) {
      const std::uint64_t a = limbs[i];
      rep.limbs[i] = Vector{a, a, a, a, a, a, a, a};
    }
    return rep;
  }

  [[gnu::always_inline]] static void copy(Rep& out, const Rep& a) {
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) out.limbs[i] = a.limbs[i];
  }

  [[gnu::always_inline]] static void select(Rep& out, LaneMask takes_a, const Rep& a,
                                            const Rep& b) {
    const Vector mask = -((Vector{} + takes_a.bits) >> Vector{0, 1, 2, 3, 4, 5, 6, 7} & 1);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) out.limbs[i] = (a.limbs[i] & mask) | (b.limbs[i] & ~mask);
  }

  [[gnu::always_inline]] static LaneMask is_zero(const Rep& a) {
    Vector from_zero{};
    Vector from_p{};
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      from_zero |= a.limbs[i];
      from_p |= a.limbs[i] ^ kP.limbs[i];
    }
    return Lanes::zeros(from_zero) | Lanes::zeros(from_p);
  }

  [[gnu::always_inline]] static void add(Rep& out, const Rep& a, const Rep& b) {
    Vector t[N];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = a.limbs[i] + b.limbs[i] - kTwiceP.limbs[i];
    raise<2>(out, t);
  }

  [[gnu::always_inline]] static void subtract(Rep& out, const Rep& a, const Rep& b) {
    Vector t[N];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = a.limbs[i] - b.limbs[i];
    raise<2>(out, t);
  }

  /// It takes 4 N^2 instructions that multiply.
  [[gnu::always_inline]] static void multiply(Rep& out, const Rep& a, const Rep& b) {
    Vector t[2 * N]{};
    add_product(t, a, b);
    reduce(out, t);
  }

  /// a * b + c * d, in 6 N^2.
  [[gnu::always_inline]] static void dot(Rep& out, const Rep& a, const Rep& b, const Rep& c,
                                         const Rep& d) {
    Vector t[2 * N]{};
    add_product(t, a, b);
    add_product(t, c, d);
    reduce(out, t);
  }

  /// It takes 3 N^2 + N.
  [[gnu::always_inline]] static void square(Rep& out, const Rep& a) {
    Vector t[2 * N]{};
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      WARPMSM_UNROLL
      for (int j = i + 1; j < N; ++j) add_both_halves(t + i + j, a.limbs[i], a.limbs[j]);
    }
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      t[2 * i] <<= 1;
      t[2 * i + 1] <<= 1;
      add_both_halves(t + 2 * i, a.limbs[i], a.limbs[i]);
    }
    reduce(out, t);
  }

  /// Divides by 2^kExtraBits mod p, in one short step of a reduction. It costs about a subtraction.
  [[gnu::always_inline]] static void scale_down(Rep& out, const Rep& a) {
    Vector t[N + 1]{};
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = a.limbs[i];
    Vector m{};
    Lanes::add_low_product(m, t[0], Vector{} + M::kNegativeInverse);
    m &= (std::uint64_t{1} << kExtraBits) - 1;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) add_both_halves(t + i, m, kP.limbs[i]);
    carry<N + 1>(t, t);
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      out.limbs[i] = (t[i] >> kExtraBits | t[i + 1] << (kBits - kExtraBits)) & kMask;
    }
  }

  /// From eight integers below 2p, in 64-bit words.
  [[gnu::always_inline]] static void gather(Rep& out, const Eight<const void*>& sources,
                                            std::size_t offset) {
    Vector words[kWords + 1]{};
    WARPMSM_UNROLL
    for (int i = 0; i < kWords; i += 2) {
      Lanes::gather(sources, offset + 8 * i, words[i], words[i + 1]);
    }
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const int word = kBits * i / 64;
      const int shift = kBits * i % 64;
      Vector limb = words[word] >> shift;
      if (shift + kBits > 64) limb |= words[word + 1] << (64 - shift);
      out.limbs[i] = limb & kMask;
    }
  }

  /// To such integers, which are below p if `kCanonical`.
  template <bool kCanonical>
  [[gnu::always_inline]] static void scatter(const Rep& a, const Eight<void*>& places,
                                             std::size_t offset) {
    Vector t[N];
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) t[i] = kCanonical ? a.limbs[i] - kP.limbs[i] : a.limbs[i];
    if constexpr (kCanonical) {
      add_if_negative(t, kP);
      carry(t, t);
    }
    Vector words[kWords + 1]{};
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      const int word = kBits * i / 64;
      const int shift = kBits * i % 64;
      words[word] |= t[i] << shift;
      if (shift + kBits > 64) words[word + 1] |= t[i] >> (64 - shift);
    }
    WARPMSM_UNROLL
    for (int i = 0; i < kWords; i += 2) {
      Lanes::scatter(places, offset + 8 * i, words[i], words[i + 1]);
    }
  }

  // The parts of those, for steps that do several at once.

  static constexpr Rep kP = broadcast(M::kValue);
  static constexpr Rep kTwiceP = broadcast(M::kValue, 1);
  static constexpr std::uint64_t kTopLimb =
      convert<BigInt<std::uint64_t, 1>>(M::kValue >> kBits * (N - 1))[0];

  [[gnu::always_inline]] static void add_both_halves(Vector* t, const Vector& a, const Vector& b) {
    Lanes::add_low_product(t[0], a, b);
    Lanes::add_high_product(t[1], a, b);
  }

  [[gnu::always_inline]] static void add_product(Vector* t, const Rep& a, const Rep& b) {
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      WARPMSM_UNROLL
      for (int j = 0; j < N; ++j) add_both_halves(t + i + j, a.limbs[j], b.limbs[i]);
    }
  }

  /// Divides 2N limbs by R' mod p, into the upper N.
  [[gnu::always_inline]] static void reduce_uncarried(Vector* t) {
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) {
      Vector m{};
      Lanes::add_low_product(m, t[i], Vector{} + M::kNegativeInverse);
      // The lowest half product only rounds t[i] up, so its carry need not wait for m.
      t[i + 1] += (t[i] + kMask) >> kBits;
      Lanes::add_high_product(t[i + 1], m, kP.limbs[0]);
      WARPMSM_UNROLL
      for (int j = 1; j < N; ++j) {
        if (kP.limbs[j][0] != 0) add_both_halves(t + i + j, m, kP.limbs[j]);
      }
    }
  }

  [[gnu::always_inline]] static void reduce(Rep& out, Vector* t) {
    reduce_uncarried(t);
    carry(out.limbs, t + N);
  }

  /// Brings a value from [-kMost p, 2p) to [0, 2p). That range has room for an error of p/2, so the
  /// top limb alone can choose the multiple of p, before the carries.
  template <int kMost>
  [[gnu::always_inline]] static void raise(Rep& out, Vector* t) {
    static_assert(kTopLimb / 2 > 8 * N,
                  "The carries that are still to come must be within that error.");
    Vector count{};
    WARPMSM_UNROLL
    for (int i = 0; i < kMost; ++i) count += (t[N - 1] + i * kTopLimb - kTopLimb / 2) >> 63;
    WARPMSM_UNROLL
    for (int i = 0; i + 1 < N; ++i) add_both_halves(t + i, count, kP.limbs[i]);
    Lanes::add_low_product(t[N - 1], count, kP.limbs[N - 1]);
    carry(out.limbs, t);
  }

  /// The limbs may be negative, here, in raise and in carry.
  [[gnu::always_inline]] static void add_if_negative(Vector* t, const Rep& addend) {
    Vector top = t[0];
    WARPMSM_UNROLL
    for (int i = 1; i < N; ++i) top = t[i] + Vector(SignedVector(top) >> kBits);
    const Vector sign = top >> 63;
    WARPMSM_UNROLL
    for (int i = 0; i < N; ++i) Lanes::add_low_product(t[i], sign, addend.limbs[i]);
  }

  template <int kCount = N>
  [[gnu::always_inline]] static void carry(Vector* out, const Vector* t) {
    Vector limb = t[0];
    WARPMSM_UNROLL
    for (int i = 1; i < kCount; ++i) {
      out[i - 1] = limb & kMask;
      limb = t[i] + Vector(SignedVector(limb) >> kBits);
    }
    out[kCount - 1] = limb;
  }
};

}  // namespace warpmsm::math
