// The scalars of a proof's MSMs, on one device: the wires in their order, and the quotient.
//
// The matrices give a = A w and b = B w, and c = a b. As polynomials on the domain, a b - c is zero
// there. Its values h on the odd roots of twice the order are the scalars of the key's section H.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/backend.hpp"
#include "groth16/short_rows.hpp"

namespace warpmsm::groth16 {

class Quotient {
 public:
  /// What it keeps on its device, with one room.
  static std::uint64_t bytes_needed(const ShortRows& rows, std::size_t wires);

  /// `rows` are on the wires in that `order`, and `coefficients` are those of io::Groth16Key.
  Quotient(const core::Group& group, std::unique_ptr<core::FieldBackend> backend,
           const ShortRows& rows, codec::ScalarView coefficients,
           std::span<const std::uint32_t> order, const core::Settings& settings);

  /// Room for one proof at a time.
  core::Room reserve_room() const;

  std::optional<int> gpu() const { return order_.gpu; }

  /// Puts the witness into the room, in order. It lies on the host or on this device.
  core::KeptScalars place_wires(codec::ScalarView witness, const core::Room& room,
                                const core::Settings& settings) const;

  /// Gives h, followed by those wires. A GPU only queues the work.
  codec::ScalarView compute(const core::Room& room, const core::Settings& settings) const;

 private:
  /// Elements that stay on the device.
  struct Resident : core::Room {
    codec::ScalarView view;

    const std::uint32_t* words() const { return static_cast<std::uint32_t*>(memory.get()); }
  };

  Resident keep(codec::ScalarView elements, const core::Settings& settings) const;

  const core::ScalarField& field_;
  std::unique_ptr<core::FieldBackend> backend_;
  std::vector<std::size_t> rounds_;
  std::size_t domain_;
  std::uint64_t room_bytes_;
  core::Element coset_;
  std::unique_ptr<core::Transformer> transformer_;
  Resident order_, starts_, columns_, coefficients_;
};

}  // namespace warpmsm::groth16
