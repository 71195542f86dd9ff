// A Groth16 key on its device, and the stages of a proof.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "groth16/finisher.hpp"
#include "groth16/key_tables.hpp"
#include "groth16/rooms.hpp"

namespace warpmsm::groth16 {

class ResidentKey {
 public:
  /// `backend` is that of G1.
  static std::shared_ptr<const ResidentKey> load(const io::Groth16Key& key,
                                                 const core::Backend& backend,
                                                 const Options& options,
                                                 const core::Settings& settings);

  /// The witness has a value for each wire, and lies on the host or on the one GPU that has the
  /// whole key. `known_wires` are its first few, on the host. An invalid proof gives nothing.
  std::optional<ProofPoints> prove(codec::ScalarView witness, codec::ScalarView known_wires,
                                   core::Settings settings) const;

 private:
  ResidentKey(const io::Groth16Key& key, const WireOrder& order, const ShortRows& rows,
              const core::Backend& backend, const Options& options, const core::Settings& settings,
              std::uint64_t left_for_tables);

  std::optional<int> gpu_;
  std::size_t start_of_b_;
  /// What the quotient leaves to the tables, and their scratch, on each GPU.
  std::uint64_t limit_for_tables_;
  std::unique_ptr<const Finisher> finisher_;
  Quotient quotient_;
  mutable Rooms rooms_;
  KeyTables tables_;
};

}  // namespace warpmsm::groth16
