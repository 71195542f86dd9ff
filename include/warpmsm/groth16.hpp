// A Groth16 prover for the keys of circom and snarkjs, on BN254 and BLS12-381.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"
#include "warpmsm/io.hpp"
#include "warpmsm/options.hpp"
#include "warpmsm/point.hpp"

namespace warpmsm {

struct WARPMSM_API Groth16Proof {
  /// `b` is in G2, and the others are in G1.
  Point a, b, c;
  /// The circuit's outputs and then its public inputs, as raw scalars end to end.
  std::vector<std::uint8_t> public_values;

  /// What snarkjs calls proof.json and public.json.
  std::string to_json() const;
  std::string public_to_json() const;
};

/// A .zkey that is checked once, and stays on its device for many proofs. Copies share that memory.
class WARPMSM_API Groth16Prover {
 public:
  /// The options are those of Bases, and `memory_limit` covers the whole key.
  explicit Groth16Prover(const std::filesystem::path& zkey, const Options& options = {});

  /// The same for a file that is in the host's memory. Neither needs the file afterwards.
  static Groth16Prover parse(Bytes zkey, const Options& options = {});

  /// Gives a proof with fresh blinding, which has passed the key's own verifying equation. If it
  /// fails that, as it does for a witness that breaks a constraint, this throws
  /// std::invalid_argument.
  Groth16Proof prove(const ScalarSet& witness) const { return prove(witness.bytes(), "raw"); }

  /// The same for the value of each wire, from the constant 1 on. An empty format means that of the
  /// options.
  Groth16Proof prove(Bytes wires, std::string_view scalar_format = {}) const;

  /// Frees the key, for every copy, once the proofs under way have ended. Later ones are refused.
  void close();

  /// The curve's G1.
  const std::string& group() const;
  /// As for Bases.
  const std::string& device() const;

 private:
  struct State;
  explicit Groth16Prover(std::shared_ptr<State> state);

  std::shared_ptr<State> state_;
};

}  // namespace warpmsm
