#pragma once

#include <unistd.h>

#include <atomic>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>

#include "api/input/row_maker.hpp"
#include "api/registry.hpp"
#include "core/table.hpp"
#include "warpmsm/future.hpp"

namespace warpmsm::detail {

/// What a Future shares: a submitted MSM with all that must outlive its work, and then its outcome.
class PendingSum {
 public:
  /// `row` comes from `maker`.
  PendingSum(const api::GroupEntry& group, std::shared_ptr<const core::Table> table,
             api::RowMaker maker, const core::Row& row, const core::Settings& settings);
  explicit PendingSum(std::exception_ptr error);

  /// Waits for the work, which a forked child does not have.
  ~PendingSum();

  Point result();
  bool is_done();

 private:
  struct UnderWay {  // Each member outlives the next.
    const api::GroupEntry& group;
    std::shared_ptr<const core::Table> table;
    api::RowMaker maker;
    core::Pending sum{};
  };

  /// Waits for the sum, and lets go of the rest.
  void collect();

  pid_t process_ = getpid();
  std::mutex mutex_;
  std::unique_ptr<UnderWay> work_;
  std::atomic<bool> was_seen_done_ = false;

  /// Once this is set, the two below never change.
  std::atomic<bool> is_collected_ = false;
  std::optional<Point> sum_;
  std::exception_ptr error_;
};

}  // namespace warpmsm::detail
