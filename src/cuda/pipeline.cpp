#include "cuda/pipeline.hpp"

#include <algorithm>
#include <utility>

#include "cuda/sort.hpp"

namespace warpmsm::cuda {
namespace {

core::GpuPlan plan_for(const Engine& engine, const PointSource& points,
                       std::span<const core::Row> rows, const core::Overrides& overrides) {
  core::Job job = core::job_for(rows, engine.form, points.table);
  job.streams_points = points.importer != nullptr;
  return core::plan_gpu(engine.group.info(), job, engine.traits(), overrides);
}

}  // namespace

Pipeline::Pipeline(const Engine& engine, const PointSource& points, std::span<const core::Row> rows,
                   const core::Settings& settings)
    : engine_(engine),
      device_(*engine.device),
      turn_(device_),
      points_(points),
      rows_(rows),
      plan_(plan_for(engine, points, rows, settings.overrides)),
      layout_(plan_.recoding.buckets),
      timer_(settings.stage_times) {
  carve_scratch();
}

std::uint32_t Pipeline::after_merging(std::uint32_t pieces) const {
  return static_cast<std::uint32_t>(core::divide_up(pieces, plan_.merge_fan_in));
}

void Pipeline::carve_scratch() {
  const std::size_t chunk = plan_.max_chunk;
  const std::size_t bytes_in_all_sets = plan_.sets_at_once() * engine_.sum_bytes();
  sort_workspace_bytes_ = sort_workspace_bytes(plan_.max_entries(), layout_);
  std::vector<Scratch::Part> parts{
      {staged_scalars_, chunk * rows_.front().scalars.format.stride},
      {staged_parts_, plan_.rows_per_pass},
      {entries_.keys, plan_.max_entries()},
      {entries_.terms, plan_.max_entries()},
      {spare_entries_.keys, plan_.max_entries()},
      {spare_entries_.terms, plan_.max_entries()},
      {sort_workspace_, sort_workspace_bytes_},
      {live_, 1},
      {buckets_, layout_.buckets * bytes_in_all_sets},
      {pieces_.keys, plan_.slices},
      {pieces_.sums, plan_.slices * engine_.sum_bytes()},
      {spare_pieces_.keys, after_merging(plan_.slices)},
      {spare_pieces_.sums, after_merging(plan_.slices) * engine_.sum_bytes()},
      {sums_, plan_.segments * bytes_in_all_sets},
      {spans_, plan_.segments * bytes_in_all_sets},
  };
  if (points_.importer != nullptr) {
    points_.importer->request(parts, chunk);
    parts.emplace_back(chunk_points_, chunk * engine_.stored_bytes());
  }
  device_.scratch.carve(parts);
}

template <class Stage>
void Pipeline::run_stage(const char* name, const Stage& stage) {
  timer_.time(name, device_.work, [&] { engine_.kernels.run(stage, device_.work); });
}

core::Results Pipeline::run() {
  const int sets = plan_.recoding.sets;
  std::vector<std::byte> sums;
  for (std::size_t row = 0; row < rows_.size(); row += plan_.rows_per_pass) {
    const auto rows =
        rows_.subspan(row, std::min<std::size_t>(plan_.rows_per_pass, rows_.size() - row));
    for (int set = 0; set < sets; set += plan_.sets_per_pass) {
      const Pass pass{rows, set, std::min(plan_.sets_per_pass, sets - set)};
      fill_buckets(pass);
      reduce(pass, sums);
      if (points_.importer != nullptr) points_.importer->finish(device_.work);
    }
  }
  return timer_.finish("finish", [&] {
    return engine_.group.finish(engine_.form, sums, plan_.joins_sets ? 1 : sets,
                                plan_.recoding.window);
  });
}

void Pipeline::fill_buckets(const Pass& pass) {
  std::uint32_t entries_per_term = 0;
  for (int set = 0; set < pass.sets; ++set) {
    entries_per_term += plan_.recoding.digits_in(pass.first_set + set);
  }
  run_stage("clear", ClearStage{buckets_, pass.all_sets() * layout_.buckets});
  for (Chunker chunk(pass.rows, plan_); chunk.advance();) {
    upload(chunk);
    const std::uint32_t entry_count = chunk.terms() * entries_per_term;
    accumulate(sort_digits(chunk, pass, entry_count), entry_count);
  }
}

void Pipeline::upload(Chunker& chunk) {
  const Importer* importer = points_.importer;
  const std::size_t first_point = importer != nullptr ? chunk.rebase() : 0;
  // The sources that the chunker reuses are pageable, so they are read before these calls return.
  timer_.time("upload", device_.copies, [&] {
    copy_to_device(staged_parts_, chunk.parts().data(), chunk.parts().size_bytes(), device_.copies);
    std::uint8_t* next = staged_scalars_;
    for (const Chunker::Piece piece : chunk.scalars()) {
      copy_to_device(next, piece.data(), piece.size(), device_.copies);
      next += piece.size();
    }
    if (importer != nullptr) importer->upload(first_point, chunk.terms(), device_.copies);
  });
  wait_for(device_.work, device_.copies, device_.handover);
  if (importer == nullptr) return;
  timer_.time("import", device_.work,
              [&] { importer->decode(first_point, chunk.terms(), chunk_points_, device_.work); });
}

Entries Pipeline::sort_digits(const Chunker& chunk, const Pass& pass, std::uint32_t entry_count) {
  fill(live_, 0, sizeof *live_, device_.work);
  run_stage("digits", DigitsStage{.encoded = staged_scalars_,
                                  .format = rows_.front().scalars.format,
                                  .count = chunk.terms(),
                                  .parts = staged_parts_,
                                  .part_count = static_cast<std::uint32_t>(chunk.parts().size()),
                                  .recoding = plan_.recoding,
                                  .decompositions = points_.bucket_set_digits,
                                  .points_per_base =
                                      static_cast<std::uint32_t>(points_.table.points_per_base()),
                                  .first_set = pass.first_set,
                                  .sets = pass.sets,
                                  .layout = layout_,
                                  .entries = entries_,
                                  .live = live_});
  // The staged input has been read, so the next chunk's may arrive during the additions.
  wait_for(device_.copies, device_.work, device_.handover);

  Entries sorted{};
  timer_.time("sort", device_.work, [&] {
    sorted = sort_entries(entries_, spare_entries_, entry_count, layout_,
                          {sort_workspace_, sort_workspace_bytes_}, device_.work);
  });
  return sorted;
}

void Pipeline::accumulate(Entries sorted, std::uint32_t entry_count) {
  const std::byte* points = points_.importer != nullptr ? chunk_points_ : points_.resident;
  Pieces pieces = pieces_;
  Pieces merged = spare_pieces_;
  pieces.count =
      std::min<std::uint64_t>(plan_.slices, core::divide_up(entry_count, core::kMinSliceLength));
  run_stage("accumulate", AccumulateStage{sorted, live_, points, {layout_, buckets_, pieces}});
  // The first slice continues nothing, so a list of one holds no piece.
  while (pieces.count > 1) {
    merged.count = after_merging(pieces.count);
    run_stage("merge", MergeStage{pieces, plan_.merge_fan_in, {layout_, buckets_, merged}});
    std::swap(pieces, merged);
  }
}

/// Appends the pass's results to `sums`.
void Pipeline::reduce(const Pass& pass, std::vector<std::byte>& sums) {
  const auto rows = static_cast<std::uint32_t>(pass.rows.size());
  run_stage(
      "reduce",
      ReduceStage{buckets_, core::Weights::of(plan_.recoding, points_.bucket_set_weights), rows,
                  pass.all_sets(), plan_.segment_length, plan_.segments, sums_, spans_});
  if (plan_.joins_sets) {
    run_stage("join", JoinStage{sums_, rows, pass.sets, plan_.recoding.window, spans_});
  }
  const std::size_t bytes = (plan_.joins_sets ? rows : pass.all_sets()) * engine_.sum_bytes();
  sums.resize(sums.size() + bytes);
  copy_to_host(&sums[sums.size() - bytes], plan_.joins_sets ? spans_ : sums_, bytes, device_.work);
}

}  // namespace warpmsm::cuda
