// How scalars become additions into buckets, with or without a table.
#pragma once

#include <cstdint>
#include <vector>

#include "math/groups/group_info.hpp"
#include "math/scalar/signed_digits.hpp"
#include "plan/scalars/bucket_set.hpp"

namespace warpmsm::plan {

inline constexpr int kMinWindow = 2;
inline constexpr int kMaxWindow = 24;

/// A scalar is cut into `windows` digits. Digit j goes into set of buckets j % sets, with the
/// stored point 2^(window * sets * (j / sets)) * P. With no table there is one position, and a set
/// for each window; a full table needs one set. The default describes bases without a table.
struct Recoding {
  int window = 0;
  int windows = 0;
  int sets = 0;
  int positions = 1;
  /// Also stores 2P and 3P at each position, and has a single set.
  bool bucket_set = false;
  /// In one set, and the weight of its last.
  std::uint32_t buckets = 0;
  std::uint32_t max_weight = 0;

  /// With at most `points` stored for each base.
  static Recoding signed_digits(const math::GroupInfo& group, int window, int points = 1);
  static Recoding with_bucket_set(const math::GroupInfo& group, int window);

  /// The lowest windows, for scalars of `bits` bits with their sign.
  Recoding cut_to(int bits) const;

  bool has_table() const { return points_per_base() > 1; }
  WARPMSM_INLINE int points_per_base() const { return positions * (bucket_set ? 3 : 1); }
  WARPMSM_INLINE int digits_in(int set) const { return (windows - 1 - set) / sets + 1; }

  /// Writes the stored points of one base.
  template <class Point, class Array>
  WARPMSM_INLINE void write_multiples(Point point, Array stored) const {
    WARPMSM_NO_UNROLL
    for (int position = 0; position < positions; ++position) {
      WARPMSM_NO_UNROLL
      for (int i = 0; position > 0 && i < window * sets; ++i) point = point.doubled();
      stored[bucket_set ? 3 * position : position] = point;
      if (!bucket_set) continue;
      Point multiple = point.doubled();
      stored[3 * position + 1] = multiple;
      multiple += point;
      stored[3 * position + 2] = multiple;
    }
  }
};

/// What the bucket set looks up. Both are empty for signed digits.
struct BucketSetTables {
  BucketSetTables(const math::GroupInfo& group, const Recoding& recoding);

  std::vector<std::uint32_t> weights;
  std::vector<Decomposition> digits;
};

/// The weights of a set's buckets, which are counted from 0.
struct Weights {
  std::uint32_t count;
  const std::uint32_t* values;  // Null for 1, 2, 3, ...

  static Weights of(const Recoding& recoding, const std::uint32_t* bucket_set_weights) {
    return {recoding.buckets, recoding.bucket_set ? bucket_set_weights : nullptr};
  }

  WARPMSM_INLINE std::uint32_t operator[](std::uint32_t bucket) const {
    return values == nullptr ? bucket + 1 : values[bucket];
  }
};

/// One addition: of the base's stored point number `point`, or its negative.
struct Digit {
  std::uint32_t bucket;  // From 1. Zero: there is nothing to add.
  std::uint32_t point;
  bool negative;
};

template <class ScalarParams>
class Recoder {
  using Digits = math::SignedDigits<ScalarParams>;

 public:
  using Recoded = typename Digits::Recoded;

  Recoder(const Recoding& recoding, const Decomposition* bucket_set_digits)
      : recoding_(recoding),
        signed_(recoding.window, recoding.windows),
        decompositions_(bucket_set_digits) {}

  const Recoding& recoding() const { return recoding_; }

  /// For a scalar below r.
  WARPMSM_INLINE Recoded recode(const typename Digits::Int& scalar) const {
    return recoding_.bucket_set ? Recoded{scalar, false} : signed_.recode(scalar);
  }

  /// For one of GLV's halves, which never meet the bucket set.
  WARPMSM_INLINE Recoded recode(const math::Signed<typename Digits::Int>& half) const {
    return signed_.recode(half);
  }

  /// The digit of one window, where there is no bucket set.
  WARPMSM_INLINE Digit signed_digit(const Recoded& scalar, int window, std::uint32_t point) const {
    const std::int32_t digit = signed_.digit(scalar, window);
    return {static_cast<std::uint32_t>(digit < 0 ? -digit : digit), point, digit < 0};
  }

  /// Calls visit(digit) for each of the scalar's digits that go into `set`, from the lowest.
  template <class Visit>
  WARPMSM_INLINE void for_each_digit(const Recoded& scalar, int set, const Visit& visit) const {
    std::uint32_t position = 0;
    std::uint32_t carry = 0;
    for (int j = set; j < recoding_.windows; j += recoding_.sets, ++position) {
      if (recoding_.bucket_set) {
        const Decomposition d =
            decompositions_[scalar.biased.bits(j * recoding_.window, recoding_.window) + carry];
        carry = d.carries() ? 1 : 0;
        visit(Digit{d.bucket(), 3 * position + d.multiplier() - 1, d.carries() != scalar.negated});
      } else {
        visit(signed_digit(scalar, j, position));
      }
    }
  }

 private:
  Recoding recoding_;
  Digits signed_;
  const Decomposition* decompositions_;
};

}  // namespace warpmsm::plan
