#include "cuda/result_checks.hpp"

#include "cuda/gpu_backend.hpp"
#include "cuda/host_copies.hpp"
#include "util/text.hpp"

namespace warpmsm::cuda {
namespace {

constexpr std::string_view kAdvice = "the GPU computes wrongly: see `warpmsm check`";

}  // namespace

void refuse_result(const GpuGroup& gpu, std::string_view what, codec::Validation of_input) {
  const bool may_be_input = of_input == codec::Validation::kNone;
  throw WrongResult(util::concat(
      "cuda:", gpu.device->ordinal, " gave ", what, " that is not on the curve. ",
      may_be_input ? "Either an input point is not, which validate=\"none\" lets through, or "
                   : "Every input point is, so ",
      kAdvice));
}

void refuse_edwards_failure(const GpuGroup& gpu, codec::Validation of_input) {
  if (of_input < codec::Validation::kSubgroup) {
    util::refuse("a base, or one of its saved multiples, is not in the prime-order subgroup of ",
                 gpu.group.info().name,
                 ", and a GPU cannot add it. validate=\"subgroup\" names such a base");
  }
  refuse_faulty_gpu(gpu, "could not add points that all lie in the subgroup");
}

void require_on_curve(const GpuGroup& gpu, std::span<const std::uint8_t> points,
                      std::string_view what, codec::Validation of_input) {
  const codec::PointFormat raw = codec::point_format(gpu.group.info(), "raw");
  for (std::size_t at = 0; at < points.size(); at += raw.bytes) {
    const auto fault = gpu.group.check(&points[at], raw, codec::Validation::kOnCurve);
    if (fault != codec::PointFault::kNone) refuse_result(gpu, what, of_input);
  }
}

void refuse_faulty_gpu(const GpuGroup& gpu, std::string_view what) {
  throw WrongResult(util::concat("cuda:", gpu.device->ordinal, " ", what, ", so ", kAdvice));
}

void refuse_point_or_gpu(const GpuGroup& gpu, const core::Source& source, plan::FirstFault found) {
  const std::uint64_t index = found >> 8;
  const auto fault = static_cast<codec::PointFault>(found & 0xff);
  if (index - source.first_index < source.points.size && fault != codec::PointFault::kNone) {
    HostCopies copies(std::nullopt);
    const codec::PointView point =
        copies.make_readable(source.points.slice(index - source.first_index, 1));
    if (gpu.group.check(point.data, point.format, source.validation) == fault) {
      throw codec::BadPoint(index, fault);
    }
  }
  refuse_faulty_gpu(gpu, util::concat("found a fault in the point at index ", index,
                                      " that the CPU does not find"));
}

void require_on_curve_on_gpu(const GpuGroup& gpu, const ProductsOnGpu& products,
                             codec::Validation of_input, Stream stream) {
  const codec::PointFormat raw = codec::point_format(gpu.group.info(), "raw");
  fill(products.first_fault, 0xff, sizeof plan::kNoFault, stream);
  gpu.kernels.points.decode(
      {reinterpret_cast<const std::uint8_t*>(products.raw), gpu.group.info().raw_point_bytes(), raw,
       codec::Validation::kOnCurve, products.count, 0, products.decoded, products.first_fault},
      stream);
  if (read_back(products.first_fault, stream) != plan::kNoFault)
    refuse_result(gpu, "a product", of_input);
}

}  // namespace warpmsm::cuda
