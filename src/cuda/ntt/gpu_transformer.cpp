#include "cuda/ntt/gpu_transformer.hpp"

#include <cstring>
#include <vector>

#include "cuda/ntt/gpu_field.hpp"
#include "cuda/runtime/uploader.hpp"

namespace warpmsm::cuda {
namespace {

/// The host computes a list of this many items in less time than a kernel takes (estimated).
constexpr std::uint64_t kMostItemsByHost = 64;

/// The items in Montgomery form, end to end.
std::vector<std::uint8_t> write_out(const core::ScalarField& field, const core::BitProducts& list) {
  std::vector<core::Element> items{field.multiply(list.first, field.constants().radix)};
  for (const core::Element& factor : list.factors) {
    const std::size_t known = items.size();
    for (std::size_t i = 0; i < known; ++i) items.push_back(field.multiply(items[i], factor));
  }
  const std::size_t each = field.constants().bytes;
  std::vector<std::uint8_t> bytes(items.size() * each);
  for (std::size_t i = 0; i < items.size(); ++i) std::memcpy(&bytes[i * each], &items[i], each);
  return bytes;
}

}  // namespace

GpuTransformer::GpuTransformer(GpuGroup gpu, const core::Roots& roots)
    : gpu_(std::move(gpu)),
      field_(gpu_.group.field()),
      bytes_(field_.constants().bytes),
      table_{roots.log},
      root_(field_.multiply(roots.root, field_.constants().radix)) {
  const LockedDevice locked(*gpu_.device);
  locked.require_room((table_.stored() + roots.size()) * bytes_);
  twiddles_ = locked.retry_after_freeing_caches([&] { return allocate(table_.stored() * bytes_); });
  queue_list(core::BitProducts::twiddles(field_, roots), table_.stored(),
             reinterpret_cast<std::uint8_t*>(twiddles_.get()), carve_scratch(0, locked).operands[0],
             locked);
  synchronize(locked.compute_stream());
}

plan::VectorScratch GpuTransformer::carve_scratch(std::uint64_t row_bytes,
                                                  const LockedDevice& locked) const {
  const std::uint64_t operand_bytes = (table_.log + 1) * bytes_;
  const plan::VectorScratch scratch = locked.carve_scratch(plan::VectorScratchShape{
      {operand_bytes, operand_bytes}, bytes_ << (table_.log + 1) / 2, row_bytes});
  locked.copy_after_compute();
  return scratch;
}

void GpuTransformer::queue_list(const core::BitProducts& list, std::uint64_t count,
                                std::uint8_t* to, std::uint8_t* staging,
                                const LockedDevice& locked) const {
  if (list.size() <= kMostItemsByHost) {
    const std::vector<std::uint8_t> items = write_out(field_, list);
    copy_to_device(to, items.data(), count * bytes_, locked.copy_stream());
    return locked.compute_after_copies();
  }
  const auto operand = list.operand(field_, field_.constants().radix);
  queue_vector_job(gpu_,
                   {core::VectorOperation::kProductsByBits, count, core::view_raw(field_, operand)},
                   to, {&staging, 1}, nullptr, locked);
}

NttScales GpuTransformer::queue_scales(const core::Transform& transform,
                                       const plan::VectorScratch& scratch,
                                       const LockedDevice& locked) const {
  const auto list = core::BitProducts::scales(field_, table_.log, transform);
  if (!list) return {};
  if (list->factors.empty()) return {true, field_.multiply(list->first, field_.constants().radix)};
  const auto [low, high] = list->halves();
  queue_list(low, low.size(), scratch.scales[0], scratch.operands[0], locked);
  queue_list(high, high.size(), scratch.scales[1], scratch.operands[1], locked);
  return {true,
          {},
          reinterpret_cast<const std::byte*>(scratch.scales[0]),
          reinterpret_cast<const std::byte*>(scratch.scales[1]),
          static_cast<int>(low.factors.size())};
}

void GpuTransformer::queue_transform(const core::Transform& transform, codec::ScalarView input,
                                     std::uint8_t* staging, const core::Rows& values,
                                     const plan::VectorScratch& scratch,
                                     const LockedDevice& locked) const {
  const NttScales scales = queue_scales(transform, scratch, locked);
  if (!input.gpu) {
    Uploader uploader(locked, staging);
    input = uploader.add(input);
    uploader.finish();
    locked.compute_after_copies();
  }
  input.format.montgomery = false;  // So that they are read as they are.
  NttStage stage{.input = {input.data, input.size, input.stride, input.format},
                 .values = values.data,
                 .count = values.count,
                 .pass = {},
                 .from_natural_order = transform.from_natural_order,
                 .is_inverse = transform.is_inverse,
                 .table = table_,
                 .twiddles = twiddles_.get(),
                 .root = root_,
                 .scales = {}};
  const auto passes = plan::plan_gpu_ntt(table_.log, transform.from_natural_order);
  for (const plan::NttPass& pass : passes) {
    stage.pass = pass;
    stage.scales =
        &pass == (transform.is_inverse ? &passes.back() : &passes.front()) ? scales : NttScales{};
    gpu_.kernels.field.run_pass(stage, locked.compute_stream());
    stage.input = {values.data, values.count, bytes_, field_.raw_format()};
  }
  if (transform.permutes())
    reverse_rows(values.data, values.count, table_.log, static_cast<int>(bytes_),
                 locked.compute_stream());
}

core::KeptScalars GpuTransformer::run(const core::Transform& transform, codec::ScalarView input,
                                      std::uint64_t count, const core::Settings& settings) const {
  const LockedDevice locked(*gpu_.device, stream_for_scalars(input), settings.threads);
  NewScalars results(gpu_, count, core::format_after_transform(field_, input.format), locked);
  // A tile reads only the positions that it writes, so wide input can wait in the results' place.
  const plan::VectorScratch scratch =
      carve_scratch(input.format.narrow ? input.size * staged_bytes(input) : 0, locked);
  queue_transform(transform, input, input.format.narrow ? scratch.rows : results.data(),
                  {results.data(), count, true}, scratch, locked);
  return results.finish();
}

void GpuTransformer::run_in_place(const core::Transform& transform, const core::Rows& rows,
                                  const core::Settings& settings) const {
  const LockedDevice locked(*gpu_.device, stream_for(rows.are_on_gpu, settings.stream),
                            settings.threads);
  const std::size_t bytes = rows.count * bytes_;
  const plan::VectorScratch scratch = carve_scratch(rows.are_on_gpu ? 0 : bytes, locked);
  codec::ScalarView input{rows.data, rows.count, field_.raw_format()};
  if (rows.are_on_gpu) {
    input.gpu = gpu_.device->ordinal;
    return queue_transform(transform, input, nullptr, rows, scratch, locked);
  }
  queue_transform(transform, input, scratch.rows, {scratch.rows, rows.count, true}, scratch,
                  locked);
  read_back_anywhere({rows.data, bytes}, scratch.rows, locked.compute_stream());
}

}  // namespace warpmsm::cuda
