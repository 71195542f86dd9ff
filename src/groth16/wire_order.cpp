#include "groth16/wire_order.hpp"

#include <array>

#include "io/zeroed_points.hpp"

namespace warpmsm::groth16 {

WireOrder::WireOrder(const io::Points& a, const io::Points& b) {
  std::array<std::vector<std::uint32_t>, 4> kinds;
  for (std::uint32_t wire = 0; wire < a.size(); ++wire) {
    const bool in_b = !io::is_zeroed(b[wire]);
    kinds[io::is_zeroed(a[wire]) ? (in_b ? 2 : 3) : (in_b ? 1 : 0)].push_back(wire);
  }
  start_of_b = kinds[0].size();
  end_of_a = start_of_b + kinds[1].size();
  end_of_b = end_of_a + kinds[2].size();
  wires.reserve(a.size());
  for (const auto& kind : kinds) wires.insert(wires.end(), kind.begin(), kind.end());
}

}  // namespace warpmsm::groth16
