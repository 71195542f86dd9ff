// Bases that are known multiples of the generator, so that one scalar multiplication checks an
// MSM of any size. The benchmarks use it too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/group.hpp"
#include "math/field/big_int.hpp"

namespace warpmsm::testing {

/// As wide as any group's scalars. Each group takes the low bytes that it has room for.
using Scalar = math::Integer<12>;

class Oracle {
 public:
  static const Oracle& of(std::string_view group);
  virtual ~Oracle() = default;

  virtual Scalar order() const = 0;

  /// The scalars in the raw format.
  virtual std::vector<std::uint8_t> raw(std::span<const Scalar> scalars) const = 0;

  /// The raw points logs[i] * G. Fast where the logs are evenly spaced.
  virtual std::vector<std::uint8_t> points(std::span<const std::int64_t> logs) const = 0;

  /// (the sum of logs[i] * scalars[i]) * G, by double-and-add in the reference arithmetic.
  virtual math::RawPoint sum(std::span<const std::int64_t> logs,
                             std::span<const Scalar> scalars) const = 0;
};

/// Distinct, evenly spaced logs. A shorter list is a prefix of a longer one.
std::vector<std::int64_t> distinct_logs(std::size_t count);

enum class Distribution : std::uint8_t {
  kUniform,  // Below r.
  kEqual,    // One uniform value throughout.
  kWitness,  // 45% zero, 45% one, 10% uniform.
  kBytes,    // Below 256.
  kShorts,   // Below 2^16.
};

std::vector<Scalar> random_scalars(const Oracle& oracle, std::size_t count,
                                   Distribution distribution = Distribution::kUniform);

}  // namespace warpmsm::testing
