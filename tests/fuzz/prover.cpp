// The prover's reader of a key, and all that it then computes from the matrices.
#include <algorithm>

#include "api/registry.hpp"
#include "fuzz.hpp"
#include "groth16/quotient.hpp"
#include "groth16/wire_order.hpp"

void warpmsm::fuzz::try_input(std::span<const std::uint8_t> input) {
  const io::Groth16Key key = io::groth16_key(input);
  const groth16::WireOrder order(key.a, key.b2);
  const groth16::ShortRows rows(key.terms, key.h.size(), order.wires);
  require(std::ranges::count(rows.sources, groth16::ShortRows::kOne) + key.terms.size() ==
          rows.sources.size());
  for (std::size_t row = 0; row < rows.size(); ++row)
    require(rows.starts[row + 1] - rows.starts[row] <= groth16::kLongestRow);

  // Both groups of a curve have the same scalars, and the build may lack one.
  const auto groups = api::all_groups();
  const auto entry = std::ranges::find_if(groups, [&](const api::GroupEntry& group) {
    return group.name == key.a.group || group.name == key.b2.group;
  });
  if (entry == groups.end()) return;
  const groth16::Quotient quotient(entry->group, entry->open_cpu(entry->group)->open_field(), rows,
                                   key.coefficients, order.wires, {});
  const core::Room room = quotient.reserve_room();
  quotient.place_wires({key.a.bytes.data(), key.a.size(), entry->group.field().raw_format()}, room,
                       {});
  const codec::ScalarView scalars = quotient.compute(room, {});
  require(entry->group.field().first_not_canonical(scalars) == key.h.size() + key.a.size());
}
