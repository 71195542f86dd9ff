#include "plan/scalars/recoding.hpp"

#include <algorithm>

namespace warpmsm::plan {

Recoding Recoding::signed_digits(const math::GroupInfo& group, int window, int points) {
  const int windows = math::window_count(group.scalar_bits, window);
  const int sets = (windows - 1) / points + 1;
  const std::uint32_t buckets = 1U << (window - 1);
  return {window, windows, sets, (windows - 1) / sets + 1, false, buckets, buckets};
}

Recoding Recoding::with_bucket_set(const math::GroupInfo& group, int window) {
  const int windows = math::window_count(group.scalar_bits, window);
  const std::vector<std::uint32_t> weights = bucket_set_weights(group, window);
  return {window,        windows, 1, windows, true, static_cast<std::uint32_t>(weights.size()),
          weights.back()};
}

Recoding Recoding::cut_to(int bits) const {
  Recoding cut = *this;
  cut.windows = math::window_count(bits, window);
  cut.sets = std::min(sets, cut.windows);
  return cut;
}

BucketSetTables::BucketSetTables(const math::GroupInfo& group, const Recoding& recoding) {
  if (!recoding.bucket_set) return;
  weights = bucket_set_weights(group, recoding.window);
  digits = decompose_digits(weights, recoding.window);
}

}  // namespace warpmsm::plan
