// The arithmetic of single points, behind warpmsm::Point. Results stay projective, since making one
// affine costs several additions.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "codec/formats.hpp"
#include "warpmsm/point.hpp"

namespace warpmsm::core {

class PointArithmetic {
 public:
  /// Its first `sum_bytes` hold a sum in the group's native form.
  using Coordinates = detail::PointCoordinates;

  explicit PointArithmetic(const math::GroupInfo& info) : info_(info), name_(info.name) {}

  const math::GroupInfo& info() const { return info_; }
  const std::string& name() const { return name_; }

  /// Throws a codec::BadPoint for any fault but that of the subgroup, which is not tested.
  virtual void decode(const std::uint8_t* bytes, codec::PointFormat format,
                      codec::Validation validation, Coordinates& point) const = 0;
  /// It takes an inversion, unless the point is affine.
  virtual void encode(const Coordinates& p, codec::PointFormat format,
                      std::uint8_t* bytes) const = 0;
  /// The points keep their values, and share one inversion.
  virtual void make_affine(std::span<Coordinates* const> points) const = 0;

  virtual void set_generator(Coordinates& point) const = 0;
  virtual void set_identity(Coordinates& point) const = 0;

  /// These two agree with the points' bytes, even off the curve.
  virtual bool is_identity(const Coordinates& p) const = 0;
  virtual bool are_equal(const Coordinates& p, const Coordinates& q) const = 0;

  virtual void add(const Coordinates& p, const Coordinates& q, Coordinates& sum) const = 0;
  virtual void negate(const Coordinates& p, Coordinates& negative) const = 0;
  /// The point must lie in the subgroup, and the scalar in the host's memory.
  virtual void multiply(const Coordinates& p, const std::uint8_t* scalar,
                        codec::ScalarFormat format, Coordinates& product) const = 0;

 protected:
  ~PointArithmetic() = default;

 private:
  const math::GroupInfo& info_;
  std::string name_;
};

}  // namespace warpmsm::core
