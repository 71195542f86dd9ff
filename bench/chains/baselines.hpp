// Every recoding of Al Musa and Xu's paper, among them those that the library's own searches beat.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plan/scalars/chain_search.hpp"

namespace warpmsm::bench {

struct ChainRecoding {
  std::string name;
  /// For a scalar below 2^254. Only some look at the costs.
  std::function<math::Chain(const plan::ChainScalar&, const plan::ChainCosts&)> recode;
};

/// The rows of the paper's Tables 5 and 7, and then the library's other candidates.
const std::vector<ChainRecoding>& chain_recodings();

}  // namespace warpmsm::bench
