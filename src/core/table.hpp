// What a Bases object holds: resident points on any back end, and the shape of their table.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "core/backend.hpp"

namespace warpmsm::core {

class Table {
 public:
  /// Computes the table that `request` asks for.
  Table(const math::GroupInfo& group, const Backend& backend, codec::PointView bases,
        codec::Validation validation, plan::TableRequest request, const Settings& settings);

  /// Takes a table that is already computed.
  Table(const math::GroupInfo& group, const Backend& backend, const Source& source,
        const Settings& settings);

  std::size_t size() const { return size_; }
  std::size_t stored_points() const { return size_ * recoding_.points_per_base(); }
  const plan::Recoding& recoding() const { return recoding_; }
  /// The validation that holds for every stored point.
  codec::Validation validation() const { return validation_; }
  std::uint64_t gpu_bytes() const { return bases_->gpu_bytes(); }

  /// The rows must lie within the bases. They may be empty, and may differ in format.
  Sums msm(std::span<const Row> rows, const Settings& settings) const;

  /// Starts the MSM of one row. The result must not outlive the table or the scalars.
  Pending submit(const Row& row, const Settings& settings) const;

  /// Hands over all the stored points, in the raw format, some thousands at a time.
  using Writer = std::function<void(std::span<const std::uint8_t>)>;
  void export_points(const Writer& write, const util::Progress& progress = {}) const;

 private:
  const math::GroupInfo& group_;
  std::size_t size_ = 0;
  codec::Validation validation_;
  plan::Recoding recoding_;
  std::unique_ptr<const ResidentBases> bases_;
};

}  // namespace warpmsm::core
