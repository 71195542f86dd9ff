// What a back end implements for a scalar field: vectors, and their transforms. The API has checked
// every argument, and each input lies on the host or on the back end's own GPU.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/requests.hpp"
#include "core/transform.hpp"
#include "core/vector_arithmetic.hpp"

namespace warpmsm::core {

struct VectorJob {
  VectorOperation operation;
  /// How many results there are, which is at least one.
  std::uint64_t count;
  codec::ScalarView a;
  codec::ScalarView b{};
};

/// Throws the error for a kInvert that met a zero.
[[noreturn]] void refuse_zero(std::uint64_t index);

/// The twiddles of one domain, where a back end keeps them.
class Transformer {
 public:
  virtual ~Transformer() = default;

  /// Gives `count` values, a whole number of rows. Zeros follow the input if it has fewer.
  virtual KeptScalars run(const Transform& transform, codec::ScalarView input, std::uint64_t count,
                          const Settings& settings) const = 0;

  /// On a GPU's memory this only queues the work, on the settings' stream.
  virtual void run_in_place(const Transform& transform, const Rows& rows,
                            const Settings& settings) const = 0;
};

class FieldBackend {
 public:
  virtual ~FieldBackend() = default;

  virtual KeptScalars compute(const VectorJob& job, const Settings& settings) const = 0;

  /// Throws OutOfMemory, with the bytes needed, unless the twiddles and one row fit.
  virtual std::unique_ptr<Transformer> prepare(const Roots& roots,
                                               const Settings& settings) const = 0;
};

}  // namespace warpmsm::core
