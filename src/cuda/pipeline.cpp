#include "cuda/pipeline.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cuda/sort.hpp"

namespace warpmsm::cuda {
namespace {

std::uint32_t after_merging(std::uint32_t pieces) {
  return static_cast<std::uint32_t>(core::divide_up(pieces, core::kMergeFanIn));
}

}  // namespace

Pipeline::Pipeline(const Engine& engine, PointSource points, core::ScalarView scalars,
                   const core::Settings& settings)
    : engine_(engine),
      device_(*engine.device),
      turn_(device_),
      points_(points),
      scalars_(scalars),
      plan_(core::plan_gpu(engine.group.info(), {scalars.size, points.importer != nullptr},
                           engine.traits(), settings.overrides)),
      layout_{plan_.window},
      timer_(settings.stage_times) {
  carve_scratch();
}

void Pipeline::carve_scratch() {
  const std::size_t chunk = plan_.max_chunk;
  const std::size_t bytes_in_all_windows = plan_.windows_per_pass * engine_.bucket_bytes();
  sort_workspace_bytes_ = sort_workspace_bytes(plan_.max_entries(), layout_);
  std::vector<Scratch::Part> parts{
      {staged_scalars_, chunk * scalars_.format.stride},
      {entries_.keys, plan_.max_entries()},
      {entries_.terms, plan_.max_entries()},
      {spare_entries_.keys, plan_.max_entries()},
      {spare_entries_.terms, plan_.max_entries()},
      {sort_workspace_, sort_workspace_bytes_},
      {live_, 1},
      {buckets_, plan_.buckets_per_window() * bytes_in_all_windows},
      {pieces_.keys, plan_.slices},
      {pieces_.sums, plan_.slices * engine_.bucket_bytes()},
      {spare_pieces_.keys, after_merging(plan_.slices)},
      {spare_pieces_.sums, after_merging(plan_.slices) * engine_.bucket_bytes()},
      {sums_, plan_.segments * bytes_in_all_windows},
      {spans_, plan_.segments * bytes_in_all_windows},
  };
  if (points_.importer != nullptr) {
    points_.importer->request(parts, chunk);
    parts.emplace_back(chunk_points_, chunk * engine_.affine_bytes());
  }
  device_.scratch.carve(parts);
}

template <class Stage>
void Pipeline::run_stage(const char* name, const Stage& stage) {
  timer_.time(name, device_.work, [&] { engine_.kernels.run(stage, device_.work); });
}

core::RawPoint Pipeline::run() {
  std::vector<std::byte> window_sums(plan_.windows * engine_.bucket_bytes());
  for (int window = 0; window < plan_.windows; window += plan_.windows_per_pass) {
    const Windows windows{window, std::min(plan_.windows_per_pass, plan_.windows - window)};
    timer_.time("clear", device_.work, [&] {
      fill(buckets_, 0, engine_.bucket_bytes() * plan_.buckets_per_window() * windows.count,
           device_.work);
    });
    std::uint32_t count = 0;
    for (std::size_t first = 0; first < scalars_.size; first += count) {
      count = plan_.next_chunk(count, scalars_.size - first);
      add_chunk(first, count, windows);
    }
    reduce(windows, &window_sums[window * engine_.bucket_bytes()]);
    if (points_.importer != nullptr) points_.importer->finish(device_.work);
  }
  return timer_.finish("finish",
                       [&] { return engine_.group.join_windows(window_sums, plan_.window); });
}

void Pipeline::add_chunk(std::size_t first, std::uint32_t count, Windows windows) {
  const Importer* importer = points_.importer;
  timer_.time("upload", device_.copies, [&] {
    copy_to_device(staged_scalars_, scalars_[first], scalars_.slice(first, count).bytes(),
                   device_.copies);
    if (importer != nullptr) importer->upload(first, count, device_.copies);
  });
  wait_for(device_.work, device_.copies, device_.handover);

  if (importer != nullptr) {
    timer_.time("import", device_.work,
                [&] { importer->decode(first, count, chunk_points_, device_.work); });
  }
  fill(live_, 0, sizeof *live_, device_.work);
  run_stage("digits", DigitsStage{staged_scalars_, scalars_.format, count, layout_, windows.first,
                                  windows.count, entries_, live_});
  // The staged input has been read, so the next chunk's may arrive during the additions.
  wait_for(device_.copies, device_.work, device_.handover);

  const std::uint32_t entry_count = count * windows.count;
  Entries sorted{};
  timer_.time("sort", device_.work, [&] {
    sorted = sort_entries(entries_, spare_entries_, entry_count, layout_,
                          {sort_workspace_, sort_workspace_bytes_}, device_.work);
  });
  accumulate(
      sorted, entry_count,
      importer != nullptr ? chunk_points_ : points_.resident + first * engine_.affine_bytes());
}

void Pipeline::accumulate(Entries sorted, std::uint32_t entry_count, const std::byte* points) {
  Pieces pieces = pieces_;
  Pieces merged = spare_pieces_;
  pieces.count =
      std::min<std::uint64_t>(plan_.slices, core::divide_up(entry_count, core::kMinSliceLength));
  run_stage("accumulate", AccumulateStage{sorted, live_, points, {layout_, buckets_, pieces}});
  // The first slice continues nothing, so a list of one holds no piece.
  while (pieces.count > 1) {
    merged.count = after_merging(pieces.count);
    run_stage("merge", MergeStage{pieces, {layout_, buckets_, merged}});
    std::swap(pieces, merged);
  }
}

void Pipeline::reduce(Windows windows, std::byte* window_sums) {
  run_stage("reduce", ReduceStage{buckets_, layout_, static_cast<std::uint32_t>(windows.count),
                                  plan_.segment_length, plan_.segments, sums_, spans_});
  copy_to_host(window_sums, sums_, windows.count * engine_.bucket_bytes(), device_.work);
}

}  // namespace warpmsm::cuda
