#include "cuda/backend.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "cuda/pipeline.hpp"

namespace warpmsm::cuda {
namespace {

core::RawPoint run_msm(const Engine& engine, PointSource points, core::ScalarView scalars,
                       const core::Settings& settings) {
  if (scalars.size == 0) return core::RawPoint(engine.affine_bytes());
  return Pipeline(engine, points, scalars, settings).run();
}

class GpuBases final : public core::ResidentBases {
 public:
  GpuBases(Engine engine, core::PointView points, core::Validation validation,
           const core::Settings& settings)
      : engine_(std::move(engine)) {
    if (points.size == 0) return;
    constexpr std::size_t kChunk = 1 << 18;  // Fills the GPU, with 24 MiB of staging.
    const std::size_t forced = settings.overrides.max_chunk;
    const std::size_t chunk = std::min(forced != 0 ? forced : kChunk, points.size);

    Device& device = *engine_.device;
    const Turn turn(device);
    points_ = allocate_resident(device, points.size * engine_.affine_bytes());
    Importer importer(engine_.kernels, points, validation);
    std::vector<Scratch::Part> parts;
    importer.request(parts, chunk);
    device.scratch.carve(parts);

    for (std::size_t first = 0; first < points.size; first += chunk) {
      const auto count = static_cast<std::uint32_t>(std::min(chunk, points.size - first));
      importer.upload(first, count, device.work);
      importer.decode(first, count, point(first), device.work);
    }
    importer.finish(device.work);
  }

  core::RawPoint msm(core::ScalarView scalars, std::size_t offset,
                     const core::Settings& settings) const override {
    return run_msm(engine_, {.resident = point(offset)}, scalars, settings);
  }

 private:
  /// Scratch that is only kept in case it is wanted must not crowd out bases.
  static Buffer allocate_resident(Device& device, std::size_t bytes) {
    try {
      return allocate(bytes);
    } catch (const std::bad_alloc&) {
      device.scratch.release();
      return allocate(bytes);
    }
  }

  std::byte* point(std::size_t i) const { return points_.get() + i * engine_.affine_bytes(); }

  Engine engine_;
  Buffer points_;
};

class GpuBackend final : public core::Backend {
 public:
  explicit GpuBackend(Engine engine) : engine_(std::move(engine)) {}

  std::string device() const override { return core::concat("cuda:", engine_.device->ordinal); }

  std::unique_ptr<core::ResidentBases> import(core::PointView points, core::Validation validation,
                                              const core::Settings& settings) const override {
    return std::make_unique<GpuBases>(engine_, points, validation, settings);
  }

  core::RawPoint msm(core::PointView points, core::Validation validation, core::ScalarView scalars,
                     const core::Settings& settings) const override {
    Importer importer(engine_.kernels, points, validation);
    return run_msm(engine_, {.importer = &importer}, scalars, settings);
  }

 private:
  Engine engine_;
};

}  // namespace

std::unique_ptr<core::Backend> open(const core::Group& group, const Kernels& kernels,
                                    std::optional<int> ordinal) {
  return std::make_unique<GpuBackend>(Engine{group, kernels, Device::get(ordinal)});
}

}  // namespace warpmsm::cuda
