// What a back end implements: the CPU's, a GPU's, the reference, or one that wraps others. The API
// has checked every argument except the values of the points.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/field_backend.hpp"
#include "core/group.hpp"
#include "core/requests.hpp"
#include "plan/table_planner.hpp"
#include "util/queued_task.hpp"

namespace warpmsm::core {

/// One sum for each row of a batch.
using Sums = std::vector<math::RawPoint>;

/// A sum that is under way. Destroying it waits for whatever is still using the input.
struct Pending {
  /// Whether `get` would not have to wait. This never waits itself.
  std::function<bool()> is_done;
  /// Call it once, and neither function after that.
  std::function<math::RawPoint()> get;
};

/// Bases, and their table, where a back end keeps them.
class ResidentBases {
 public:
  virtual ~ResidentBases() = default;

  /// There must be at least one row, and no row may be empty.
  virtual Sums msm(std::span<const Row> rows, const Settings& settings) const = 0;

  /// Starts the MSM of one row, and does not wait for it.
  virtual Pending submit(const Row& row, const Settings& settings) const {
    const auto sum = std::make_shared<math::RawPoint>();
    const auto task =
        std::make_shared<util::QueuedTask>([=, this] { *sum = msm({&row, 1}, settings).front(); });
    return {[task] { return task->is_done(); },
            [task, sum] {
              task->finish();
              return std::move(*sum);
            }};
  }

  /// Writes a range of the stored points, in the raw format. The multiples of one
  /// base lie together, and the base itself comes first.
  virtual void export_points(std::size_t first, std::size_t count, std::uint8_t* raw) const = 0;

  /// The most bytes that they hold on any one GPU.
  virtual std::uint64_t gpu_bytes() const { return 0; }
};

/// One group on one device. A bad point is thrown as a codec::BadPoint, with the lowest bad index.
class Backend {
 public:
  virtual ~Backend() = default;

  /// The value of the `device` option that selects this very device.
  virtual std::string device() const = 0;

  /// The GPU whose memory it can read, besides the host's.
  virtual std::optional<int> gpu() const { return std::nullopt; }

  /// The memory that each of its GPUs has free.
  virtual std::uint64_t free_bytes() const { return plan::kNoLimit; }

  /// From how many products by one scalar it pays to search for that scalar's cheapest chain. The
  /// search takes one core as long as some forty products, and saves each product a fiftieth.
  virtual std::uint64_t products_to_search() const { return 1 << 11; }

  /// The table that it would keep for that many bases.
  virtual plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                                    const Settings& settings) const = 0;

  /// Decodes and checks the points, and computes their table.
  virtual std::unique_ptr<ResidentBases> import(const Source& source,
                                                const Settings& settings) const = 0;

  /// The MSM of points that are used once. There must be at least one, and no table. The row has no
  /// offset and no indices.
  virtual math::RawPoint msm(const Source& source, const Row& row,
                             const Settings& settings) const = 0;

  /// There must be at least one product.
  virtual void mul(const Products& products, const Settings& settings) const = 0;

  /// There must be at least one level.
  virtual void transform_points(const PointLevels& work, const Settings& settings) const = 0;

  /// The group's scalar field on the same device.
  virtual std::unique_ptr<FieldBackend> open_field() const = 0;
};

}  // namespace warpmsm::core
