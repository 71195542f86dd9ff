// A group's arithmetic on the host, behind an interface, for code that is compiled once for all
// groups.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "codec/formats.hpp"
#include "core/point_arithmetic.hpp"
#include "core/scalar_field.hpp"
#include "math/scalar/chain.hpp"
#include "util/sample.hpp"

namespace warpmsm::core {

class Group {
 public:
  Group(const math::GroupInfo& info, const ScalarField& field) : info_(info), field_(field) {}

  const math::GroupInfo& info() const { return info_; }
  const ScalarField& field() const { return field_; }
  virtual const PointArithmetic& points() const = 0;

  /// Throws a codec::BadPoint for what `check` would find.
  virtual math::RawPoint decode(const std::uint8_t* bytes, codec::PointFormat format,
                                codec::Validation validation) const = 0;
  /// What is wrong with the point, if anything. The subgroup is not tested.
  virtual codec::PointFault check(const std::uint8_t* bytes, codec::PointFormat format,
                                  codec::Validation validation) const = 0;
  /// Writes points end to end in another format, up to the first that `check` refuses, and returns
  /// how many it wrote.
  virtual std::size_t recode(codec::PointView points, codec::Validation validation,
                             codec::PointFormat format, std::uint8_t* to) const = 0;
  virtual math::RawPoint add(const math::RawPoint& p, const math::RawPoint& q) const = 0;

  virtual math::RawPoint generator() const = 0;

  /// The MSM of the points logs[i] * G, where G is the generator. It takes one product of G, and
  /// shares no step with the bucket method, which it serves to check.
  virtual math::RawPoint known_sum(std::span<const std::uint64_t> logs,
                                   codec::ScalarView scalars) const = 0;

  /// The bits that a scalar needs with its sign, as the nearer to zero of k and k - r. Zero needs
  /// none.
  virtual int length_of(const std::uint8_t* scalar, codec::ScalarFormat format) const = 0;

  /// Those of a sample of scalars in the host's memory.
  std::vector<int> lengths_of(codec::ScalarView scalars, const util::Sample& sample) const {
    std::vector<int> lengths(sample.size());
    for (std::size_t k = 0; k < lengths.size(); ++k)
      lengths[k] = length_of(scalars[sample[k]], scalars.format);
    return lengths;
  }

  /// The chain that multiplies points of the subgroup by a scalar in the host's memory.
  virtual math::Chain chain(const std::uint8_t* scalar, codec::ScalarFormat format,
                            bool searches) const = 0;

  /// Finishes a batch, and gives one point for each row. A row has `sets` sums in that form, and
  /// each weighs 2^window times the one before it. It gives no point at all if an addition has
  /// failed, as one may in math/curve/edwards_image.hpp.
  virtual std::vector<math::RawPoint> finish(math::Form form, std::span<const std::byte> sums,
                                             int sets, int window) const = 0;

  /// Writes a form's stored points in the raw format.
  virtual void export_points(math::Form form, std::span<const std::byte> stored,
                             std::uint8_t* raw) const = 0;

 protected:
  ~Group() = default;

 private:
  math::GroupInfo info_;
  const ScalarField& field_;
};

/// group_of.cpp defines this for each group of the build.
template <class G>
const Group& group_of(std::string_view name);

}  // namespace warpmsm::core
