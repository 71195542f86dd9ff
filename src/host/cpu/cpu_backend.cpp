// The fast back end on the CPU.
#include <unistd.h>

#include "groups_to_compile.hpp"
#include "host/cpu/cpu_bases.hpp"
#include "host/cpu/cpu_mul.hpp"
#include "host/cpu/decode_native.hpp"
#include "host/cpu/ntt/cpu_field.hpp"
#include "host/cpu/ntt/single_tiles.hpp"
#include "host/cpu/ntt/vector_loops.hpp"
#include "host/host_backend.hpp"
#include "plan/cpu/cpu_planner.hpp"

namespace warpmsm::host {
namespace {

template <class G>
class CpuBackend final : public HostBackend {
 public:
  CpuBackend(const core::Group& group, const LaneKernels<G>* lanes)
      : HostBackend(group), lanes_(lanes) {}

  std::string device() const override { return "cpu"; }

  plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                            const core::Settings& settings) const override {
    const std::uint64_t budget = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 8;
    return plan::plan_cpu_table(group().info(), bases, request, budget,
                                {settings.threads, lanes_ != nullptr}, settings.overrides);
  }

  std::unique_ptr<core::ResidentBases> import(const core::Source& source,
                                              const core::Settings& settings) const override {
    return std::make_unique<CpuBases<G>>(group(), source, settings, lanes_);
  }

  void mul(const core::Products& products, const core::Settings& settings) const override {
    CpuMul<G>(group(), lanes_).run(products, settings);
  }

  std::unique_ptr<core::FieldBackend> open_field() const override {
    using Scalar = typename G::Scalar;
    const TileArithmetic* in_lanes = lanes_ != nullptr ? lanes_->ntt_tiles() : nullptr;
    return std::make_unique<CpuField>(
        group(), VectorLoops<Scalar>::run,
        in_lanes != nullptr ? *in_lanes : SingleTiles<Scalar>::instance());
  }

 private:
  const LaneKernels<G>* lanes_;
};

}  // namespace

template <class G>
std::unique_ptr<core::Backend> open_cpu_on(const core::Group& group, const LaneKernels<G>* lanes) {
  return std::make_unique<CpuBackend<G>>(group, lanes);
}

template <class G>
std::unique_ptr<core::Backend> open_cpu(const core::Group& group) {
  return open_cpu_on(group, lane_kernels<G>());
}

template <class G>
std::size_t recode_on_cpu(const core::Group& group, codec::PointView points,
                          codec::Validation validation, codec::PointFormat format,
                          std::uint8_t* to) try {
  using Codec = codec::PointCodec<G, math::Fp<typename G::Base, math::Limbs64>>;
  assert(validation != codec::Validation::kSubgroup);
  const LaneKernels<G>* lanes = lane_kernels<G>();
  const bool has_arithmetic = validation != codec::Validation::kNone || points.format.compressed;
  const bool shares_work = points.format.has_z() || (lanes != nullptr && has_arithmetic);
  if (!shares_work || points.size == 1) return group.recode(points, validation, format, to);
  const auto decoded = decode_native<G>(group.info(), {points, validation}, lanes, 1, {});
  for (std::size_t i = 0; i < points.size; ++i, to += format.bytes) {
    if (!Codec::transcribe(points[i], points.format, format, to))
      Codec::encode(decoded[i], format, to);
  }
  return points.size;
} catch (const codec::BadPoint& bad) {
  return bad.index;
}

#define WARPMSM_OPEN_CPU(G)                                                                       \
  template std::unique_ptr<core::Backend> open_cpu<G>(const core::Group&);                        \
  template std::unique_ptr<core::Backend> open_cpu_on(const core::Group&, const LaneKernels<G>*); \
  template std::size_t recode_on_cpu<G>(const core::Group&, codec::PointView, codec::Validation,  \
                                        codec::PointFormat, std::uint8_t*);
WARPMSM_FOR_EACH_GROUP(WARPMSM_OPEN_CPU)

}  // namespace warpmsm::host
