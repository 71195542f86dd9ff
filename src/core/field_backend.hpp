// What a back end implements for a scalar field: vectors, and their transforms. The API has checked
// every argument, and each input lies on the host or on the back end's own GPU.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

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
  /// For kSparseRows, whose operands must all lie on the back end's device.
  SparseRows rows{};

  /// `first` and `second` are where `a` and `b` can be read.
  VectorWork work(codec::ScalarView first, codec::ScalarView second, std::uint8_t* results) const {
    return {operation, VectorOperand::of(first), VectorOperand::of(second), count, results, rows};
  }
};

/// Memory on a back end's device, aligned to 16 bytes, for work that takes several steps.
struct Room {
  std::shared_ptr<void> memory;
  std::optional<int> gpu;

  std::uint8_t* data() const { return static_cast<std::uint8_t*>(memory.get()); }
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

  // The next four are steps in a Room. A GPU runs them, transforms in place and MSMs in the order
  // of the calls.

  virtual Room reserve(std::uint64_t bytes) const = 0;

  /// Copies elements from the host, end to end and as they are, and waits until they are there.
  virtual codec::ScalarView copy_in(codec::ScalarView elements, std::uint8_t* to,
                                    const Settings& settings) const = 0;

  /// `compute`, with operands on the device. A GPU only queues it, so it must not be a kInvert.
  virtual void write(const VectorJob& job, std::uint8_t* results,
                     const Settings& settings) const = 0;

  /// Waits for scalars on the device, and gives Group::lengths_of for them.
  virtual std::vector<int> lengths_of(codec::ScalarView scalars,
                                      const util::Sample& sample) const = 0;

  /// Throws OutOfMemory, with the bytes needed, unless the twiddles and one row fit.
  virtual std::unique_ptr<Transformer> prepare(const Roots& roots,
                                               const Settings& settings) const = 0;
};

}  // namespace warpmsm::core
