// The host's share of a proof: it blinds the three sums, and tests the verifying equation
//
//     e(A, B) = e(alpha, beta) e(P, gamma) e(C, delta),
//
// where P is the sum over the public wires.
//
// The sums already satisfy that equation. For secret uniform s and t, so do t A, (B + s delta) / t
// and C + s A, which are uniform among all its solutions (Baghery, Kohlweiss, Siim and Volkhov,
// 2021). Unlike the blinding in Groth's paper, this needs no sum for B in G1.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "math/groups/group_info.hpp"

namespace warpmsm::groth16 {

/// Each lies in its subgroup, and is not the identity.
struct FixedPoints {
  math::RawPoint alpha_g1, beta_g2, gamma_g2, delta_g1, delta_g2;
};

/// A, B and C.
using ProofPoints = std::array<math::RawPoint, 3>;

/// A proof that lacks only the sum for C, which is the last to be ready. Two thirds of the host's
/// work is done.
class Draft {
 public:
  virtual ~Draft() = default;

  /// Gives nothing unless the proof is valid.
  virtual std::optional<ProofPoints> finish(const math::RawPoint& sum_for_c) const = 0;
};

class Finisher {
 public:
  /// `g1` is "bn254_g1" or "bls12_381_g1".
  static std::unique_ptr<const Finisher> make(std::string_view g1, const FixedPoints& key);

  virtual ~Finisher() = default;

  /// The sums are without alpha and beta, and may be any bytes. The draft must not outlive this.
  virtual std::unique_ptr<const Draft> begin(const math::RawPoint& sum_for_a,
                                             const math::RawPoint& sum_for_b,
                                             const math::RawPoint& public_sum) const = 0;
};

}  // namespace warpmsm::groth16
