#include "plan/scalars/chain_search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include "math/scalar/binary_chains.hpp"

namespace warpmsm::plan {
namespace {

using math::Chain;
using math::Step;

constexpr int kBases[]{2, 3, 5};
constexpr ChainScalar kOne{1};

/// Wider searches take longer in proportion, and save under 1%.
constexpr std::size_t kSearchWidth = 4;

Step step_of(int base, int digit) {
  return {static_cast<std::uint8_t>(base), static_cast<std::int8_t>(digit)};
}

ChainScalar minus(const ChainScalar& value, int digit) {
  return digit == 0 ? value : digit > 0 ? value - kOne : value + kOne;
}

template <std::uint64_t kDivisor>
ChainScalar divided(ChainScalar value) {
  std::uint64_t rest = 0;
  for (int i = ChainScalar::kWords - 1; i >= 0; --i) {
    rest = rest << 32 | value[i];
    value[i] = static_cast<std::uint32_t>(rest / kDivisor);
    rest %= kDivisor;
  }
  return value;
}

/// A value that a search has reached, and how.
struct Node {
  ChainScalar value;
  double cost = 0;
  std::size_t parent = 0;
  Step step{};
};

/// Keeps the `width` smallest values in order, and of two equal ones the cheaper.
void offer(std::vector<Node>& kept, std::size_t width, const Node& node) {
  const auto place =
      std::ranges::find_if(kept, [&](const Node& n) { return !(n.value < node.value); });
  if (place != kept.end() && place->value == node.value) {
    if (node.cost < place->cost) *place = node;
    return;
  }
  kept.insert(place, node);
  if (kept.size() > width) kept.pop_back();
}

/// The steps from the first node to the last.
std::vector<Step> path_to_last(const std::vector<Node>& nodes) {
  std::vector<Step> steps;
  for (std::size_t i = nodes.size() - 1; i != 0; i = nodes[i].parent) {
    steps.push_back(nodes[i].step);
  }
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace

double ChainCosts::of(Step step) const {
  const double scaling[]{0, 0, doubling, tripling, 0, quintupling};
  if (step.digit == 0) return scaling[step.base];
  // A multiple from the table is not affine, which takes one more product.
  return scaling[step.base] + (step.base == 2 ? after_doubling : after_other) +
         (step.multiple() > 0 ? 1 : 0);
}

double ChainCosts::of(const Chain& chain) const {
  double total = chain.multiples == 1 ? 0 : doubling + 3 + 9 * (chain.multiples - 1);
  for (int i = 1; i < chain.size; ++i) total += of(chain.steps[i]);
  return total;
}

int residue(const ChainScalar& value, int base) {
  if (base == 2) return value.bit(0) ? 1 : 0;
  std::uint64_t sum = 0;  // 2^32 is 1 modulo both 3 and 5.
  for (const std::uint32_t word : value.words) sum += word;
  return static_cast<int>(sum % 15) % base;
}

ChainScalar undo(const ChainScalar& value, Step step) {
  const ChainScalar multiple = minus(value, step.digit);
  return step.base == 2   ? multiple >> 1
         : step.base == 3 ? divided<3>(multiple)
                          : divided<5>(multiple);
}

ChainScalar strip(ChainScalar value, int digit, int largest_base, Chain& descent) {
  value = minus(value, digit);
  for (const int base : kBases) {
    for (; base <= largest_base && residue(value, base) == 0; digit = 0) {
      value = undo(value, step_of(base, 0));
      descent.append(step_of(base, digit));
    }
  }
  return value;
}

Chain reversed(const Chain& descent) {
  Chain chain;
  chain.append({math::kKeep, 1});
  for (int i = descent.size - 1; i >= 0; --i) chain.append(descent.steps[i]);
  return chain;
}

Chain tree_chain(const ChainScalar& k, int largest_base, std::size_t width) {
  if (k.is_zero()) return {};
  Chain descent;
  std::vector<Node> visited;
  for (std::vector<Node> level{{strip(k, 0, largest_base, descent)}};;) {
    std::vector<Node> next;
    for (const Node& node : level) {
      visited.push_back(node);
      if (node.value == kOne) break;
      for (const int digit : {1, -1}) {
        descent.size = 0;
        offer(next, width,
              {strip(node.value, digit, largest_base, descent), 0, visited.size() - 1,
               step_of(1, digit)});
      }
    }
    if (visited.back().value == kOne) break;
    level = std::move(next);
  }

  descent.size = 0;
  ChainScalar value = strip(k, 0, largest_base, descent);
  for (const Step step : path_to_last(visited)) {
    value = strip(value, step.digit, largest_base, descent);
  }
  return reversed(descent);
}

Chain dag_chain(const ChainScalar& k, int largest_base, std::size_t width,
                const ChainCosts& costs) {
  if (k.is_zero()) return {};
  std::vector<Node> visited;
  std::map<long, std::vector<Node>> files{{0, {{k}}}};
  for (; files.begin()->second.front().value != kOne; files.erase(files.begin())) {
    for (const Node& node : files.begin()->second) {
      visited.push_back(node);
      for (const int base : kBases) {
        const int rest = residue(node.value, base);
        for (const int digit : {rest, rest - base}) {
          if (base > largest_base || std::abs(digit) > 1) continue;
          const Step step = step_of(base, digit);
          const double cost = node.cost + costs.of(step);
          offer(files[std::lround(cost)], width,
                {undo(node.value, step), cost, visited.size() - 1, step});
        }
      }
    }
  }

  visited.push_back(files.begin()->second.front());
  Chain descent;
  for (const Step step : path_to_last(visited)) descent.append(step);
  return reversed(descent);
}

Chain naf_chain(const ChainScalar& k, int width) {
  const math::Signed<ChainScalar> whole{k, false};
  return math::naf_chain<ChainScalar>({&whole, 1}, width);
}

Chain cheapest_chain(const ChainScalar& k, const ChainCosts& costs, bool searches) {
  std::vector<Chain> candidates;
  for (int width = 2; 1 << (width - 2) <= math::kMaxOddMultiples; ++width) {
    candidates.push_back(naf_chain(k, width));
  }
  if (searches) {
    candidates.push_back(tree_chain(k, 5, kSearchWidth));
    candidates.push_back(dag_chain(k, 5, kSearchWidth, costs));
  }
  return *std::ranges::min_element(candidates, {}, [&](const Chain& c) { return costs.of(c); });
}

}  // namespace warpmsm::plan
