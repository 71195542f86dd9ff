// Catches a GPU that computes wrongly and reports no error. A wrong product in the field almost
// never leaves a point on the curve, so the curve's equation tests all the work that led to it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/requests.hpp"
#include "cuda/gpu_group.hpp"

namespace warpmsm::cuda {

/// Throws WrongResult for `what`, such as "a sum", which is not on the curve. `of_input` is how the
/// points that it came from were checked.
[[noreturn]] void refuse_result(const GpuGroup& gpu, std::string_view what,
                                codec::Validation of_input);

/// Bases could not be stored or added in the Edwards form of their curve, which never happens in
/// the subgroup. That is bad input if `of_input` let other points in, and otherwise a WrongResult.
[[noreturn]] void refuse_edwards_failure(const GpuGroup& gpu, codec::Validation of_input);

/// Calls refuse_result unless all these raw points, in the host's memory, are on the curve.
void require_on_curve(const GpuGroup& gpu, std::span<const std::uint8_t> points,
                      std::string_view what, codec::Validation of_input);

/// Throws WrongResult, which says that the GPU has done `what`.
[[noreturn]] void refuse_faulty_gpu(const GpuGroup& gpu, std::string_view what);

/// Reports the bad point that the GPU found in `source`: as bad input if the host agrees, and
/// otherwise as the GPU's own fault.
[[noreturn]] void refuse_point_or_gpu(const GpuGroup& gpu, const core::Source& source,
                                      plan::FirstFault found);

/// Raw products on the GPU, with room there to decode them.
struct ProductsOnGpu {
  const std::byte* raw;
  std::uint32_t count;
  std::byte* decoded;
  plan::FirstFault* first_fault;
};

/// Has the GPU decode its own results, as it would input, and waits for it. The host would take
/// many times longer to check them than the GPU took to compute them.
void require_on_curve_on_gpu(const GpuGroup& gpu, const ProductsOnGpu& products,
                             codec::Validation of_input, Stream stream);

}  // namespace warpmsm::cuda
