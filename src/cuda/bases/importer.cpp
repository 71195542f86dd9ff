#include "cuda/bases/importer.hpp"

namespace warpmsm::cuda {
namespace {

std::optional<SubsetSums> subsets_for(const GpuGroup& gpu, const core::Source& source,
                                      const std::optional<plan::SubsetScratch>& scratch,
                                      const plan::Overrides& overrides, Stream stream) {
  const std::uint64_t points = gpu.points_to_test(source);
  if (!scratch || points <= plan::kMaxPointsTestedSingly) return std::nullopt;
  const GpuGroup& adder = *gpu.subset_adder;
  return SubsetSums(adder, *scratch,
                    plan::choose_method(gpu.group.info(), plan::other_additions(points, adder.form),
                                        adder.traits(), overrides),
                    util::RandomStream::fresh(), stream);
}

}  // namespace

Importer::Importer(const GpuGroup& gpu, const core::Source& source, const LockedDevice& locked,
                   plan::DecodeScratch scratch, const std::optional<plan::SubsetScratch>& subsets,
                   const plan::Overrides& overrides)
    : gpu_(gpu),
      source_(source),
      locked_(locked),
      scratch_(scratch),
      subsets_(subsets_for(gpu, source, subsets, overrides, locked.compute_stream())),
      verdict_(gpu, source, subsets_.has_value()) {
  fill(scratch.first_fault, 0xff, sizeof plan::kNoFault, locked.compute_stream());
}

void Importer::upload(std::size_t first, std::size_t count) {
  Uploader uploader(locked_, scratch_.encoded);
  chunk_ = uploader.add(source_.points.slice(first, count));
  first_ = first;
  uploader.finish();
}

void Importer::decode(std::byte* to) const {
  gpu_.kernels.points.decode({chunk_.data, chunk_.stride, chunk_.format, source_.validation,
                              static_cast<std::uint32_t>(chunk_.size), source_.first_index + first_,
                              to, scratch_.first_fault},
                             locked_.compute_stream());
}

void Importer::test(const std::byte* points) {
  if (has_reported_) return;
  if (subsets_) {
    // A chunk of a saved table may begin among a base's multiples.
    const std::size_t step = source_.base_step();
    const std::size_t first_base = util::divide_up(first_, step);
    const std::size_t bases = util::divide_up(first_ + chunk_.size, step) - first_base;
    const std::size_t skipped = bases == 0 ? 0 : first_base * step - first_;
    subsets_->add(points + skipped * gpu_.subset_adder->stored_bytes(), bases, step);
  }
  has_reported_ = first_ + chunk_.size == source_.points.size;
  if (has_reported_) verdict_.queue(scratch_.first_fault, subsets_, locked_.compute_stream());
}

}  // namespace warpmsm::cuda
