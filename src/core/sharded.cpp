#include "core/sharded.hpp"

#include <algorithm>
#include <utility>

#include "util/thread_pool.hpp"

namespace warpmsm::core {
namespace {

/// Runs each shard's work to its end, on a thread of its own while there are threads to be had. Of
/// several errors the lowest shard's is thrown, which has the first bad point.
void on_each_shard(std::size_t shards, const util::Progress& progress,
                   const std::function<void(std::size_t)>& work) {
  std::vector<util::BackgroundTask> running;
  running.reserve(shards);
  for (std::size_t shard = 0; shard < shards; ++shard) {
    auto task = util::BackgroundTask::start([&work, shard] { work(shard); });
    if (!task) break;
    running.push_back(std::move(*task));
  }
  for (const auto& shard : running) shard.wait(progress);
  for (auto& shard : running) shard.rethrow();
  for (std::size_t shard = running.size(); shard < shards; ++shard) work(shard);
}

/// The settings for a shard that does `some` out of `all` of the work. It does not get the caller's
/// stream, which belongs to one GPU at most.
Settings share_of(Settings settings, std::size_t some, std::size_t all, std::size_t shards) {
  settings.threads = std::max(1, settings.threads / static_cast<int>(shards));
  settings.progress = settings.progress.part(some, all);
  settings.stage_times = nullptr;
  settings.stream = nullptr;
  return settings;
}

struct Range {
  std::size_t first;
  std::size_t count;

  Range overlap(std::size_t other_first, std::size_t other_count) const {
    const std::size_t begin = std::max(first, other_first);
    return {begin, std::max(begin, std::min(first + count, other_first + other_count)) - begin};
  }
};

/// Cuts the bases into equal ranges. No range is empty, so few bases give fewer ranges than
/// `shards`.
std::vector<Range> cut(std::size_t bases, std::size_t shards) {
  shards = std::min(shards, bases);
  std::vector<Range> ranges;
  for (std::size_t i = 0; i < shards; ++i) {
    const std::size_t first = bases * i / shards;
    ranges.push_back({first, bases * (i + 1) / shards - first});
  }
  return ranges;
}

/// The terms of a row without indices whose bases lie in `range`, counted from its start.
Row part_within(const Row& row, Range range) {
  const Range common = range.overlap(row.offset, row.scalars.size);
  if (common.count == 0) return {};
  Row part = row.slice(common.first - row.offset, common.count);
  part.offset -= range.first;
  return part;
}

/// The same for a row with indices, whose terms must be copied.
class PickedTerms {
 public:
  PickedTerms(const Row& row, Range range) : format_(row.scalars.format), bases_(range.count) {
    for (std::size_t i = 0; i < row.scalars.size; ++i) {
      const std::size_t index = row.base(i) - range.first;
      if (index >= range.count) continue;
      indices_.push_back(index);
      scalars_.insert(scalars_.end(), row.scalars[i], row.scalars[i] + format_.bytes);
    }
  }

  /// It stays valid when this object is moved.
  Row row() const {
    const codec::ScalarView indices{reinterpret_cast<const std::uint8_t*>(indices_.data()),
                                    indices_.size(), codec::index_format("uint32")};
    return {{scalars_.data(), indices_.size(), format_}, 0, IndexList{indices, bases_}};
  }

 private:
  codec::ScalarFormat format_;
  std::size_t bases_;
  std::vector<std::uint8_t> scalars_;
  std::vector<std::uint32_t> indices_;
};

class ShardedBases final : public ResidentBases {
 public:
  struct Shard {
    Range range;
    std::unique_ptr<ResidentBases> bases;
  };

  ShardedBases(const Group& group, std::vector<Shard> shards, std::size_t points_per_base)
      : group_(group), shards_(std::move(shards)), points_per_base_(points_per_base) {}

  Sums msm(std::span<const Row> rows, const Settings& settings) const override {
    const std::vector<ShardRows> work = share_out(rows);
    std::vector<Sums> sums(work.size());
    on_each_shard(work.size(), settings.progress, [&](std::size_t i) {
      sums[i] = work[i].bases->msm(
          work[i].rows, share_of(settings, terms_in(work[i].rows), terms_in(rows), work.size()));
    });
    return add_up(work, sums, rows.size());
  }

  /// Each shard queues its part, so that waiting for the sum takes no GPU's lock.
  Pending submit(const Row& row, const Settings& settings) const override {
    struct Parts {  // The first must outlive the second.
      std::vector<ShardRows> work;
      std::vector<Pending> pending{};
    };
    const auto parts = std::make_shared<Parts>(Parts{share_out({&row, 1})});
    for (const ShardRows& part : parts->work) {
      parts->pending.push_back(part.bases->submit(part.rows.front(), share_of(settings, 1, 1, 1)));
    }
    return {[parts] {
              return std::ranges::all_of(parts->pending, [](auto& part) { return part.is_done(); });
            },
            [this, parts] {
              std::vector<Sums> sums;
              sums.reserve(parts->pending.size());
              for (const auto& part : parts->pending) sums.push_back({part.get()});
              return add_up(parts->work, sums, 1).front();
            }};
  }

  void export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const override {
    for (const Shard& shard : shards_) {
      const Range held{shard.range.first * points_per_base_, shard.range.count * points_per_base_};
      const Range part = held.overlap(first, count);
      if (part.count == 0) continue;
      shard.bases->export_points(part.first - held.first, part.count,
                                 raw + (part.first - first) * group_.info().raw_point_bytes());
    }
  }

  std::uint64_t gpu_bytes() const override {
    std::uint64_t most = 0;
    for (const Shard& shard : shards_) most = std::max(most, shard.bases->gpu_bytes());
    return most;
  }

 private:
  /// The parts of rows that fall in one shard, and their places in the batch.
  struct ShardRows {
    const ResidentBases* bases;
    std::vector<Row> rows{};
    std::vector<std::size_t> places{};
    /// Rows with indices point into these.
    std::vector<PickedTerms> picked{};
  };

  std::vector<ShardRows> share_out(std::span<const Row> rows) const {
    std::vector<ShardRows> all;
    for (const Shard& shard : shards_) {
      ShardRows work{shard.bases.get()};
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row part = rows[i].indices ? work.picked.emplace_back(rows[i], shard.range).row()
                                         : part_within(rows[i], shard.range);
        if (part.scalars.size == 0) continue;
        work.rows.push_back(part);
        work.places.push_back(i);
      }
      if (!work.rows.empty()) all.push_back(std::move(work));
    }
    return all;
  }

  Sums add_up(const std::vector<ShardRows>& work, const std::vector<Sums>& sums,
              std::size_t rows) const {
    std::vector<math::RawPoint> totals(rows);
    for (std::size_t i = 0; i < work.size(); ++i) {
      for (std::size_t row = 0; row < sums[i].size(); ++row) {
        math::RawPoint& total = totals[work[i].places[row]];
        total = total.empty() ? sums[i][row] : group_.add(total, sums[i][row]);
      }
    }
    return totals;
  }

  const Group& group_;
  std::vector<Shard> shards_;
  std::size_t points_per_base_;
};

class ShardedBackend final : public Backend {
 public:
  ShardedBackend(const Group& group, std::vector<std::unique_ptr<Backend>> backends)
      : group_(group), backends_(std::move(backends)) {}

  std::string device() const override {
    std::string names;
    for (const auto& backend : backends_) names.append(backend->device()).push_back(',');
    return names.substr(0, names.size() - 1);
  }

  std::uint64_t free_bytes() const override {
    std::uint64_t least = plan::kNoLimit;
    for (const auto& backend : backends_) least = std::min(least, backend->free_bytes());
    return least;
  }

  std::uint64_t products_to_search() const override {
    return backends_.size() * backends_.front()->products_to_search();
  }

  /// Every shard takes the table of the GPU with the least room.
  plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                            const Settings& settings) const override {
    const std::size_t shard = util::divide_up(bases, backends_.size());
    std::vector<plan::Recoding> tables;
    tables.reserve(backends_.size());
    for (const auto& backend : backends_) {
      tables.push_back(backend->plan_table(shard, request, settings));
    }
    return std::ranges::min(tables, {}, &plan::Recoding::points_per_base);
  }

  std::unique_ptr<ResidentBases> import(const Source& source,
                                        const Settings& settings) const override {
    const std::vector<Range> ranges = cut(source.bases(), backends_.size());
    std::vector<ShardedBases::Shard> shards(ranges.size());
    on_each_shard(ranges.size(), settings.progress, [&](std::size_t i) {
      const auto [first, count] = ranges[i];
      shards[i] = {ranges[i],
                   backends_[i]->import(source.slice(first, count),
                                        share_of(settings, count, source.bases(), ranges.size()))};
    });
    return std::make_unique<ShardedBases>(group_, std::move(shards),
                                          source.table.points_per_base());
  }

  math::RawPoint msm(const Source& source, const Row& row,
                     const Settings& settings) const override {
    const codec::ScalarView& scalars = row.scalars;
    const std::vector<Range> ranges = cut(scalars.size, backends_.size());
    std::vector<math::RawPoint> sums(ranges.size());
    on_each_shard(ranges.size(), settings.progress, [&](std::size_t i) {
      const auto [first, count] = ranges[i];
      sums[i] = backends_[i]->msm(
          source.slice(first, count),
          {.scalars = scalars.slice(first, count), .known_lengths = row.known_lengths},
          share_of(settings, count, scalars.size, ranges.size()));
    });
    for (std::size_t i = 1; i < sums.size(); ++i) sums[0] = group_.add(sums[0], sums[i]);
    return sums[0];
  }

  void mul(const Products& products, const Settings& settings) const override {
    const std::vector<Range> ranges = cut(products.count, backends_.size());
    on_each_shard(ranges.size(), settings.progress, [&](std::size_t i) {
      const auto [first, count] = ranges[i];
      backends_[i]->mul(products.slice(first, count, group_.info()),
                        share_of(settings, count, products.count, ranges.size()));
    });
  }

  // Every value of a transform depends on every other, so these are not shared out.

  void transform_points(const PointLevels& work, const Settings& settings) const override {
    backends_.front()->transform_points(work, settings);
  }

  std::unique_ptr<FieldBackend> open_field() const override {
    return backends_.front()->open_field();
  }

 private:
  const Group& group_;
  std::vector<std::unique_ptr<Backend>> backends_;
};

}  // namespace

std::unique_ptr<Backend> shard_over(const Group& group,
                                    std::vector<std::unique_ptr<Backend>> backends) {
  if (backends.size() == 1) return std::move(backends.front());
  return std::make_unique<ShardedBackend>(group, std::move(backends));
}

}  // namespace warpmsm::core
