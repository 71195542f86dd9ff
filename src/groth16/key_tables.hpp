// A key's lists of points, in the order of the wires, on their devices.
#pragma once

#include <cstdint>
#include <memory>

#include "api/registry.hpp"
#include "core/table.hpp"
#include "groth16/wire_order.hpp"
#include "io/snarkjs.hpp"
#include "warpmsm/options.hpp"

namespace warpmsm::groth16 {

/// One for each of a proof's sums.
struct KeyTables {
  /// On each GPU the tables and their scratch share `budget` bytes, and tables that do not fit
  /// stream to it. A bad point is refused by its section and index.
  KeyTables(const io::Groth16Key& key, const WireOrder& order, const std::string& device,
            const Options& options, const core::Settings& settings, std::uint64_t budget);

  /// What the others leave to one of them and its scratch, out of `limit` bytes.
  std::uint64_t share_of(const core::Table& table, std::uint64_t limit) const;

  /// H, and then a point for each wire, which is the identity for a public one.
  std::unique_ptr<const core::Table> h_and_c;
  std::unique_ptr<const core::Table> a;
  std::unique_ptr<const core::Table> b;
  /// The sum over the public wires tests the device's work, so this one is on the CPU.
  std::unique_ptr<const core::Table> public_wires;

 private:
  std::uint64_t gpu_bytes_ = 0;
};

/// One of the points in a key's header, which must lie in its subgroup.
math::RawPoint read_fixed_point(const io::Points& point, std::string_view name);

}  // namespace warpmsm::groth16
