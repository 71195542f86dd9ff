#include "cuda/msm/workspace.hpp"

#include <algorithm>
#include <utility>

#include "cuda/msm/sort.hpp"

namespace warpmsm::cuda {

Workspace::Workspace(const GpuGroup& gpu, const MsmPoints& points, const plan::Job& job,
                     const plan::GpuPlan& plan, const plan::MsmScratch& scratch,
                     const LockedDevice& locked, StageTimer& timer,
                     const plan::Overrides& overrides)
    : gpu_(gpu),
      points_(points),
      plan_(plan),
      scratch_(scratch),
      locked_(locked),
      timer_(timer),
      uses_copy_stream_(job.streams_points || job.streams_scalars || job.rows > 1) {
  if (points.encoded != nullptr) {
    importer_.emplace(gpu, *points.encoded, locked, scratch.decode, scratch.subsets, overrides);
  }
}

template <class Stage>
void Workspace::queue(const char* name, Launch<Stage> launch, const Stage& stage, Stream stream) {
  timer_.time(name, stream, [&] { launch(stage, stream); });
}

template <class Stage>
void Workspace::queue(const char* name, Launch<Stage> launch, const Stage& stage) {
  queue(name, launch, stage, locked_.compute_stream());
}

void Workspace::let_uploads_begin() const {
  if (uses_copy_stream_) locked_.copy_after_compute();
}

void Workspace::clear_buckets(const Pass& pass) {
  queue("clear", gpu_.kernels.buckets.clear,
        {scratch_.buckets, pass.set_count() * plan_.recoding.buckets});
}

void Workspace::begin_checking_indices() const {
  fill(scratch_.first_bad_index, 0xff, sizeof plan::kNoFault, locked_.compute_stream());
}

void Workspace::download_first_bad_index(std::byte* to) const {
  copy_to_host(to, scratch_.first_bad_index, sizeof plan::kNoFault, locked_.compute_stream());
}

void Workspace::upload(const Pass& pass, const Chunker& chunk) {
  scalar_format_ = chunk.parts().front().scalars.format;
  row_parts_.clear();
  timer_.time("upload", locked_.copy_stream(), [&] {
    Uploader uploader(locked_, scratch_.scalars);
    std::uint32_t term = 0;
    for (const core::Row& part : chunk.parts()) {
      const codec::ScalarView scalars = uploader.add(part.scalars);
      // Points that come with the chunk are in the order of its terms.
      const bool is_resident = points_.resident != nullptr;
      codec::ScalarView indices;
      if (part.indices && is_resident) {
        indices = uploader.add(part.indices->values);
        indexed_bases_ = static_cast<std::uint32_t>(part.indices->bases);
      }
      row_parts_.push_back(
          {.scalars = scalars.data,
           .stride = scalars.stride,
           .first_term = term,
           .terms = static_cast<std::uint32_t>(scalars.size),
           .first_base = is_resident ? static_cast<std::uint32_t>(part.offset) : term,
           .row = chunk.first_row() + static_cast<std::uint32_t>(row_parts_.size()),
           .indices = indices.data,
           .index_stride = indices.stride,
           .first_in_job = pass.first_term + chunk.first_term() + term,
           .index_bytes = static_cast<std::uint8_t>(indices.format.bytes),
           .index_is_signed = indices.format.is_signed});
      term += row_parts_.back().terms;
    }
    uploader.finish();
    if (row_parts_.size() > 1) {
      copy_to_device(scratch_.row_parts, row_parts_.data(), std::span(row_parts_).size_bytes(),
                     locked_.copy_stream());
    }
    upload_points(chunk.parts());
  });
  if (uses_copy_stream_ && !plan_.sorts_ahead) locked_.compute_after_copies();
}

void Workspace::upload_points(std::span<const core::Row> parts) {
  if (importer_) importer_->upload(parts.front().offset, parts.front().scalars.size);
  if (points_.pinned == nullptr) return;
  // The chunk before this one may still be reading the other buffer.
  std::swap(scratch_.points, scratch_.next_points);
  const std::size_t each = points_.table.points_per_base() * gpu_.stored_bytes();
  std::byte* next = scratch_.points;
  for (const core::Row& part : parts) {
    if (part.indices) {
      upload_picked_points(part, each, next);
    } else {
      copy_to_device(next, points_.pinned + part.offset * each, part.scalars.size * each,
                     locked_.copy_stream());
    }
    next += part.scalars.size * each;
  }
}

void Workspace::upload_picked_points(const core::Row& part, std::size_t each, std::byte* to) const {
  Uploader uploader(locked_, reinterpret_cast<std::uint8_t*>(to));
  const auto* const stored = reinterpret_cast<const std::uint8_t*>(points_.pinned);
  for (std::size_t i = 0; i < part.scalars.size; ++i) {
    uploader.add(
        codec::PointView{stored + part.base(i) * each, 1, {.bytes = static_cast<int>(each)}});
  }
  uploader.finish();
}

ChunkTerms Workspace::chunk_terms() const {
  return {.count = row_parts_.back().first_term + row_parts_.back().terms,
          .first_part = row_parts_.front(),
          .parts = scratch_.row_parts,
          .part_count = static_cast<std::uint32_t>(row_parts_.size()),
          .points_per_base = static_cast<std::uint32_t>(points_.table.points_per_base()),
          .list = scratch_.terms_by_kind,
          .bases = indexed_bases_,
          .first_bad_index = scratch_.first_bad_index};
}

void Workspace::sort_digits(const Pass& pass) {
  const DigitsStage digits{.terms = chunk_terms(),
                           .format = scalar_format_,
                           .halves = plan_.halves(),
                           .recoding = plan_.recoding,
                           .decompositions = points_.bucket_set_digits,
                           .first_set = pass.first_set,
                           .sets = pass.sets,
                           .layout = key_layout(),
                           .entries = scratch_.entries,
                           .nonzero_digits = scratch_.nonzero_digits,
                           .tallies = scratch_.tallies};
  entry_count_ = 0;
  for (int set = 0; set < pass.sets; ++set) {
    entry_count_ +=
        digits.terms.count * digits.halves * plan_.recoding.digits_in(pass.first_set + set);
  }
  fill(digits.nonzero_digits, 0, sizeof *digits.nonzero_digits, sort_stream());
  sorted_ = plan_.sorts_by_counting ? counting_sort(digits, pass) : radix_sort(digits);
  if (plan_.sorts_ahead) locked_.compute_after_copies();
}

plan::Entries Workspace::radix_sort(const DigitsStage& digits) {
  queue("digits", gpu_.kernels.digits.write, digits, sort_stream());
  const std::span workspace(scratch_.sort_workspace,
                            plan::sort_workspace_bytes(plan_.max_entries()));
  plan::Entries sorted{};
  timer_.time("sort", sort_stream(), [&] {
    sorted = sort_entries(digits.entries, scratch_.spare_entries, entry_count_, digits.layout,
                          workspace, sort_stream());
  });
  return sorted;
}

plan::Entries Workspace::counting_sort(const DigitsStage& digits, const Pass& pass) {
  const std::uint32_t buckets = pass.set_count() * plan_.recoding.buckets;
  DigitsStage counting = digits;
  counting.entries = {};
  fill(digits.tallies, 0, buckets * sizeof *digits.tallies, sort_stream());
  fill(digits.terms.list.counts, 0, sizeof *digits.terms.list.counts, sort_stream());
  queue("digits", gpu_.kernels.digits.list_terms, digits, sort_stream());
  queue("digits", gpu_.kernels.digits.tally, counting, sort_stream());
  timer_.time("sort", sort_stream(), [&] {
    place_buckets(digits.tallies, buckets, digits.nonzero_digits, sort_stream());
    gpu_.kernels.digits.tally(digits, sort_stream());
  });
  return digits.entries;
}

void Workspace::decode_points() {
  if (!importer_) return;
  timer_.time("import", locked_.compute_stream(), [&] { importer_->decode(scratch_.points); });
}

void Workspace::derive_images() {
  if (!plan_.glv) return;
  queue("images", gpu_.kernels.digits.write_images,
        {chunk_terms(), stored_points(), scratch_.derived_points});
}

void Workspace::test_points() {
  if (!importer_) return;
  timer_.time("import", locked_.compute_stream(), [&] { importer_->test(scratch_.points); });
}

void Workspace::accumulate() {
  scratch_.partial_sums.count =
      std::min<std::uint64_t>(plan_.slices, util::divide_up(entry_count_, plan::kMinSliceLength));
  const bool adds_pairs = plan_.method == plan::GpuMethod::kAffine;
  const AccumulateStage stage{
      .sorted = sorted_,
      .nonzero_digits = scratch_.nonzero_digits,
      .points = stored_points(),
      .output = {key_layout(), scratch_.buckets, scratch_.partial_sums},
      .derived_points = scratch_.derived_points,
      .first_derived = adds_pairs || plan_.glv ? plan::kFirstDerivedPoint : kNoDerivedPoints,
      .slice_ends = scratch_.slice_ends};
  if (adds_pairs) queue("accumulate", gpu_.kernels.buckets.add_pairs, stage);
  const plan::GpuMethod method = plan_.choice.for_workers(scratch_.partial_sums.count);
  queue("accumulate", gpu_.kernels.arithmetic(method).accumulate, stage);
  if (!plan_.sorts_ahead) return;
  // The next chunk is sorted while this one is added, and must not overwrite this chunk's sorted
  // entries or its count of digits.
  plan::Entries& in_use =
      sorted_.keys == scratch_.entries.keys ? scratch_.entries : scratch_.spare_entries;
  std::swap(in_use, scratch_.entries_in_use);
  std::swap(scratch_.nonzero_digits, scratch_.nonzero_digits_in_use);
}

void Workspace::merge() {
  queue("merge", gpu_.kernels.buckets.merge,
        {scratch_.partial_sums, {key_layout(), scratch_.buckets, scratch_.merged_sums}});
}

void Workspace::reduce(const Pass& pass) {
  const ReduceStage stage{.buckets = scratch_.buckets,
                          .weights = plan::Weights::of(plan_.recoding, points_.bucket_set_weights),
                          .rows = static_cast<std::uint32_t>(pass.rows.size()),
                          .sets = pass.set_count(),
                          .segment_length = plan_.segment_length,
                          .segments = plan_.segments,
                          .sums = scratch_.sums,
                          .spans = scratch_.spans,
                          .threads_to_fill = gpu_.tuning.threads_to_fill};
  queue("reduce",
        plan_.recoding.bucket_set ? gpu_.kernels.buckets.sum_bucket_set_segments
                                  : gpu_.kernels.buckets.sum_segments,
        stage);
  queue("reduce", gpu_.kernels.buckets.join_segments, stage);
}

/// The spans are of no further use, so their buffer takes the totals.
void Workspace::join_sets(const Pass& pass) {
  queue("join", gpu_.kernels.buckets.join_sets,
        {scratch_.sums, static_cast<std::uint32_t>(pass.rows.size()), pass.sets,
         plan_.recoding.window, scratch_.spans});
}

std::byte* Workspace::download(const Pass& pass, std::byte* to) const {
  const std::size_t bytes =
      (plan_.joins_sets ? pass.rows.size() : pass.set_count()) * gpu_.sum_bytes();
  copy_to_host(to, plan_.joins_sets ? scratch_.spans : scratch_.sums, bytes,
               locked_.compute_stream());
  return to + bytes;
}

Verdict Workspace::take_verdict() {
  return importer_.value().take_verdict();  // NOLINT(*-optional-access)
}

}  // namespace warpmsm::cuda
