#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "warpmsm/bytes.hpp"
#include "warpmsm/export.hpp"
#include "warpmsm/io.hpp"
#include "warpmsm/scalars.hpp"

namespace warpmsm {

/// A constant of the scalar field, as a little-endian integer below r. So {7} is seven.
using FieldConstant = std::vector<std::uint8_t>;

/// Later releases add fields at the end, here and in NttOptions, so set them by name.
struct DomainOptions {
  /// The root is this to the power (r - 1) / size. It must be no square. Empty: that of arkworks
  /// and gnark-crypto.
  FieldConstant generator{};
  /// The root itself, in place of a generator. Its order must be the size.
  FieldConstant root{};
  /// As in Options, but at most one GPU.
  std::string device = "auto";
  /// The most threads that the CPU may use. Zero: one for each core.
  int threads = 0;
};

struct NttOptions {
  /// The values are those at coset * root^i. It must not be zero.
  FieldConstant coset{1};
  /// Each is "natural" or "bit_reversed". A transform is fastest where the two differ.
  std::string input_order = "natural";
  std::string output_order = "natural";
  /// For `ntt` and `intt`, as in Options.
  std::string scalar_format = "raw";
  /// For the transforms over points, as in Options. Progress is counted in points.
  std::string validate = "subgroup";
  std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// The caller's own values, for a transform in place: packed, and "raw" or "montgomery" alike.
struct Values {
  void* data;
  std::size_t count;
  /// Whether `data` is an address on the domain's GPU. It must then be a multiple of 16.
  bool on_gpu = false;
  /// On a GPU the call only queues its work on this cudaStream_t, or by default on the legacy
  /// stream.
  void* stream = nullptr;
};

/// The powers of a root of unity, with the twiddles for number-theoretic transforms over them.
///
/// `ntt` evaluates a polynomial at those powers, from its coefficients, and `intt` interpolates.
/// The input is whole rows of `size()` values, end to end. Only `ntt` and `ntt_points` also take
/// one shorter row, in natural order, and pad it with zeros. Copies share the twiddles.
class WARPMSM_API Domain {
 public:
  /// The size is a power of two that divides r - 1. Throws OutOfMemory unless the twiddles and one
  /// row fit the device.
  Domain(std::string_view group, std::size_t size, const DomainOptions& options = {});

  std::size_t size() const;
  /// In the raw format.
  const FieldConstant& root() const;
  const std::string& group() const;
  /// "cuda:N", "cpu" or "reference".
  const std::string& device() const;

  /// The root's powers, from 1 on.
  Scalars elements() const;

  /// The results lie on the domain's device, where an MSM reads them.
  Scalars ntt(Bytes values, const NttOptions& options = {}) const;
  Scalars intt(Bytes values, const NttOptions& options = {}) const;

  void ntt_in_place(const Values& values, const NttOptions& options = {}) const;
  void intt_in_place(const Values& values, const NttOptions& options = {}) const;

  /// The same over points of the domain's group. The results are raw, and on the host.
  /// `intt_points` turns powers of tau into a Lagrange basis.
  PointSet ntt_points(const PointSet& points, const NttOptions& options = {}) const;
  PointSet intt_points(const PointSet& points, const NttOptions& options = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace warpmsm
