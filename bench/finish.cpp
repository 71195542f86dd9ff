// The host's share of an MSM on a GPU: it joins the sums of the sets, and makes the total affine.
#include <algorithm>
#include <span>
#include <vector>

#include "api/registry.hpp"
#include "harness.hpp"
#include "math/curve/xyzz.hpp"
#include "math/field/fp.hpp"
#include "math/field/limbs64.hpp"
#include "math/groups/bls12_381.hpp"
#include "support/oracle.hpp"
#include "util/text.hpp"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::bench {
namespace {

using G = math::bls12_381_g1;
using F = math::Fp<G::Base, math::Limbs64>;
constexpr const char* kGroup = "bls12_381_g1";
constexpr int kWindow = 16;

void finish(benchmark::State& state, int sets) {
  std::vector<math::Xyzz<F>> sums;
  std::vector<std::int64_t> logs;
  std::vector<testing::Scalar> weights(sets);
  auto sum = math::Xyzz<F>::from_affine(math::generator<G, F>());
  for (int set = 0; set < sets; ++set) {
    sums.push_back(sum = sum.doubled());
    logs.push_back(2 << set);
    weights[set][set * kWindow / 32] = 1U << set * kWindow % 32;
  }
  const math::RawPoint expected = testing::Oracle::of(kGroup).sum(logs, weights);
  const core::Group& group = api::find_group(kGroup).group;
  measure(state, [&] {
    require_right(group.finish(G::kForm, std::as_bytes(std::span(sums)), sets, kWindow).front() ==
                  expected);
  });
}

}  // namespace

/// Those are the sets with no table, with GLV, and with a full table.
void register_finish() {
  if (std::ranges::count(groups(), kGroup) == 0) return;
  for (const int sets : {16, 8, 1}) {
    add(util::concat("finish/", kGroup, "/cpu/sets:", sets),
        [=](benchmark::State& state) { finish(state, sets); });
  }
}

}  // namespace warpmsm::bench
