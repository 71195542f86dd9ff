#include "cuda/mul/multiplier.hpp"

#include <algorithm>
#include <optional>

#include "cuda/bases/importer.hpp"
#include "cuda/result_checks.hpp"

namespace warpmsm::cuda {
namespace {

/// `mul` takes a quarter of the available memory, since smaller chunks cost it little.
constexpr std::uint64_t kShareOfAvailable = 4;

plan::MulPlan plan_within_memory(const GpuGroup& gpu, const core::Products& products,
                                 const core::Settings& settings, const LockedDevice& locked) {
  plan::MulJob job = products.job();
  job.input = {.scalar = staged_bytes(products.scalars),
               .encoded_point = staged_bytes(products.source.points)};
  job.tested_points = gpu.points_to_test(products.source);
  if (products.addends) {
    using Count = plan::Addends::Count;
    const codec::PointView& addends = products.addends->points;
    job.addends = {addends.size == 1 ? Count::kOne : Count::kOneEach, staged_bytes(addends)};
    job.tested_points = std::max(job.tested_points, gpu.points_to_test(*products.addends));
  }
  const std::uint64_t available = locked.available_bytes() / kShareOfAvailable;
  const std::uint64_t budget = std::min(available, settings.memory_limit);
  const plan::MulPlan plan = plan::plan_gpu_mul(
      gpu.group.info(), job, gpu.traits().with_budget(budget), settings.overrides);
  const std::uint64_t needed = plan::bytes_of(plan.scratch);
  if (needed > budget) refuse_for_memory(needed, available, settings.memory_limit);
  locked.keep_caches_within(budget);
  return plan;
}

/// The buffers of one list of products, with a function that queues each stage on them.
class MulWorkspace {
 public:
  MulWorkspace(const GpuGroup& gpu, const core::Products& products, const plan::MulPlan& plan,
               const LockedDevice& locked, const core::Settings& settings)
      : gpu_(gpu),
        products_(products),
        plan_(plan),
        locked_(locked),
        settings_(settings),
        scratch_(locked.carve_scratch(plan.scratch)) {}

  void import_points(std::size_t first, std::size_t count) {
    on_points_.emplace(
        import(products_.source.slice(first, count), scratch_.decode, scratch_.points));
  }

  void build_table() const {
    gpu_.build_table(plan::GpuMethod::kInteger,
                     {.points = scratch_.points,
                      .count = plan_.table.buckets,
                      .table = plan_.table,
                      .multiples = scratch_.table_as_sums,
                      .stored = scratch_.table,
                      .lacks_image = nullptr,
                      .threads_to_fill = gpu_.tuning.threads_to_fill,
                      .counts_up = true},
                     stream());
  }

  void multiply(std::size_t first, std::uint32_t count) const {
    const bool has_chain = plan_.method == plan::MulMethod::kOneChain;
    const ScalarsOnGpu scalars = has_chain ? ScalarsOnGpu{} : upload_scalars(first, count);
    if (plan_.method == plan::MulMethod::kWindowTable) {
      gpu_.kernels.mul.add_windows({scratch_.table, plan_.table, count, scalars, scratch_.products},
                                   stream());
    } else {
      gpu_.kernels.mul.run_chains({scratch_.points, products_.has_one_point(), count, scalars,
                                   products_.chain.value_or(math::Chain{}), scratch_.products},
                                  stream());
    }
  }

  /// Does nothing without addends. They go before the long chains, so that the host can test them
  /// meanwhile.
  void import_addends(std::size_t first, std::size_t count) {
    if (!products_.addends || (has_one_addend() && first != 0)) return;
    const core::Source chunk = products_.addends->slice(first, has_one_addend() ? 1 : count);
    on_addends_.emplace(import(chunk, scratch_.decode_addends, scratch_.addends));
  }

  void add_addends(std::uint32_t count) const {
    if (!products_.addends) return;
    gpu_.kernels.mul.add_addends({scratch_.addends, has_one_addend(), count, scratch_.products},
                                 stream());
  }

  void make_raw(std::uint32_t count) const {
    gpu_.kernels.mul.export_products(
        {scratch_.products, count, scratch_.affine_products, gpu_.tuning.threads_to_fill},
        stream());
  }

  void refuse_bad_points() {
    if (on_points_) on_points_->require_good(settings_);
    core::decoding_addends([&] {
      if (on_addends_) on_addends_->require_good(settings_);
    });
    on_points_.reset();
    on_addends_.reset();
  }

  /// This waits for the GPU, so the next chunk may then be uploaded.
  void check_products(std::uint32_t count) const {
    require_on_curve_on_gpu(
        gpu_, {scratch_.products, count, scratch_.affine_products, scratch_.first_bad_product},
        products_.source.validation, stream());
  }

  void download(std::size_t first, std::size_t count) const {
    const std::size_t each = gpu_.group.info().raw_point_bytes();
    read_back_anywhere({products_.raw + first * each, count * each}, scratch_.products, stream());
  }

 private:
  Stream stream() const { return locked_.compute_stream(); }
  bool has_one_addend() const { return plan_.scratch.addends.count == plan::Addends::Count::kOne; }

  Verdict import(const core::Source& source, plan::DecodeScratch staging, std::byte* to) const {
    Importer importer(gpu_, source, locked_, staging, scratch_.subsets, settings_.overrides);
    importer.upload(0, source.points.size);
    locked_.compute_after_copies();
    importer.decode(to);
    importer.test(to);
    return importer.take_verdict();
  }

  ScalarsOnGpu upload_scalars(std::size_t first, std::size_t count) const {
    Uploader uploader(locked_, scratch_.scalars);
    const codec::ScalarView scalars = uploader.add(products_.scalars.slice(first, count));
    uploader.finish();
    locked_.compute_after_copies();
    return {scalars.data, scalars.stride, scalars.format};
  }

  const GpuGroup& gpu_;
  const core::Products& products_;
  const plan::MulPlan& plan_;
  const LockedDevice& locked_;
  const core::Settings& settings_;
  plan::MulScratch scratch_;
  /// On the points and the addends that were decoded last, until they have been heard.
  std::optional<Verdict> on_points_;
  std::optional<Verdict> on_addends_;
};

}  // namespace

plan::MulMethod choose_mul_method(const GpuGroup& gpu, const core::Products& products,
                                  const core::Settings& settings) {
  return plan_within_memory(gpu, products, settings, LockedDevice(*gpu.device)).method;
}

void multiply(const GpuGroup& gpu, const core::Products& products, const core::Settings& settings) {
  const bool reads_gpu_memory = products.source.points.gpu || products.scalars.gpu ||
                                (products.addends && products.addends->points.gpu);
  const LockedDevice locked(*gpu.device, stream_for(reads_gpu_memory), settings.threads);
  locked.reserve_stacks(gpu.kernels.points.stack());
  const plan::MulPlan plan = plan_within_memory(gpu, products, settings, locked);
  MulWorkspace work(gpu, products, plan, locked, settings);

  locked.copy_after_compute();  // The last operation used the scratch.
  if (products.has_one_point()) work.import_points(0, 1);
  if (plan.method == plan::MulMethod::kWindowTable) work.build_table();
  for (std::size_t first = 0; first < products.count; first += plan.scratch.chunk_products) {
    const auto count =
        static_cast<std::uint32_t>(std::min(plan.scratch.chunk_products, products.count - first));
    if (!products.has_one_point()) work.import_points(first, count);
    work.import_addends(first, count);
    work.multiply(first, count);
    work.add_addends(count);
    work.make_raw(count);
    work.refuse_bad_points();
    work.check_products(count);
    work.download(first, count);
    settings.progress.advance(count, products.count);
  }
  synchronize(locked.compute_stream());
}

}  // namespace warpmsm::cuda
