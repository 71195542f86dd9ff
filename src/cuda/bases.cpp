#include "cuda/bases.hpp"

#include <algorithm>
#include <vector>

#include "core/text.hpp"
#include "cuda/importer.hpp"

namespace warpmsm::cuda {

void GpuBases::upload_bucket_set(const Turn& turn) {
  const auto upload = [&](const auto& items) {
    const std::size_t bytes = std::span(items).size_bytes();
    Buffer buffer = turn.making_room([&] { return allocate(bytes); });
    copy_to_device(buffer.get(), items.data(), bytes, turn.work());
    return buffer;
  };
  const core::BucketSetTables tables(engine_.group.info(), table_);
  bucket_set_weights_ = upload(tables.weights);
  bucket_set_digits_ = upload(tables.digits);
}

bool GpuBases::import(const core::Source& source, const core::Overrides& overrides) {
  if (source.points.size == 0) return true;
  if (source.stored_points() > core::kMaxPointsOnGpu) {
    core::refuse("a GPU holds at most 2^31 points in one table, not ", source.stored_points());
  }
  const core::Recoding multiples = source.to_compute();
  const std::size_t each = multiples.points_per_base();
  const bool converts = each > 1 || engine_.form != core::Form::kWeierstrass;
  // Enough to fill the GPU, in at most about 400 MB of scratch.
  const std::size_t usual = std::min<std::size_t>(1 << 19, (1 << 21) / each);
  const std::size_t chunk =
      std::min(overrides.max_chunk != 0 ? overrides.max_chunk : usual, source.points.size);

  Device& device = *engine_.device;
  const Turn turn(device, stream_for(source.points.gpu.has_value()));
  points_ =
      turn.making_room([&] { return allocate(source.stored_points() * engine_.stored_bytes()); });
  if (table_.bucket_set) upload_bucket_set(turn);

  Importer importer(engine_.kernels, source.points, source.validation);
  std::byte* affine = nullptr;
  std::byte* xyzz = nullptr;
  std::uint32_t* lacks_image = nullptr;
  std::vector<Scratch::Part> parts{
      {affine, converts ? chunk * engine_.group.info().raw_point_bytes() : 0},
      {xyzz, converts ? chunk * each * engine_.sum_bytes() : 0},
      {lacks_image, 1},
  };
  importer.request(parts, chunk);
  turn.making_room([&] { device.scratch.carve(parts); });

  fill(lacks_image, 0, sizeof *lacks_image, turn.work());
  for (std::size_t first = 0; first < source.points.size; first += chunk) {
    const auto count = static_cast<std::uint32_t>(std::min(chunk, source.points.size - first));
    importer.upload(first, count, turn.work());
    importer.decode(converts ? affine : point(first), turn.work());
    if (!converts) continue;
    engine_.kernels.run(
        TableStage{affine, count, multiples, xyzz, point(first * each), lacks_image}, turn.work());
  }
  importer.finish(turn.work());
  std::uint32_t any_lacks_image = 0;
  copy_to_host(&any_lacks_image, lacks_image, sizeof any_lacks_image, turn.work());
  synchronize(turn.work());
  return any_lacks_image == 0;
}

PointSource GpuBases::source() const {
  return {points_.get(), table_, reinterpret_cast<const std::uint32_t*>(bucket_set_weights_.get()),
          reinterpret_cast<const core::Decomposition*>(bucket_set_digits_.get())};
}

core::Results GpuBases::msm(std::span<const core::Row> rows, const core::Settings& settings) const {
  return Pipeline(engine_, source(), rows, settings).finish();
}

std::future<core::Results> GpuBases::submit(const core::Row& row,
                                            const core::Settings& settings) const {
  auto queued = std::make_unique<Pipeline>(engine_, source(), std::span(&row, 1), settings,
                                           Pipeline::Upload::kAtOnce);
  return std::async(std::launch::deferred,
                    [pipeline = std::move(queued)] { return pipeline->finish(); });
}

void GpuBases::export_points(std::size_t first, std::size_t count, std::size_t step,
                             std::uint8_t* raw) const {
  std::vector<std::byte> stored(count * engine_.stored_bytes());
  {
    const Turn turn(*engine_.device);
    copy_to_host(stored.data(), point(first), stored.size(), turn.work());
    synchronize(turn.work());
  }
  engine_.to_host_layout(stored, engine_.stored_bytes());
  engine_.group.export_points(engine_.form, stored, step, raw);
}

}  // namespace warpmsm::cuda
