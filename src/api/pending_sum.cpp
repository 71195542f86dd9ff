#include "api/pending_sum.hpp"

#include <utility>

#include "api/access.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm {
namespace detail {

PendingSum::PendingSum(const api::GroupEntry& group, std::shared_ptr<const core::Table> table,
                       api::RowMaker maker, const core::Row& row, const core::Settings& settings)
    : work_(std::make_unique<UnderWay>(UnderWay{group, std::move(table), std::move(maker)})) {
  work_->sum = work_->table->submit(row, settings);
}

PendingSum::PendingSum(std::exception_ptr error) : is_collected_(true), error_(std::move(error)) {}

PendingSum::~PendingSum() {
  if (getpid() != process_) static_cast<void>(work_.release());  // NOLINT(*-unused-return-value)
}

Point PendingSum::result() {
  if (!is_collected_) collect();
  if (!sum_) std::rethrow_exception(error_);
  return *sum_;
}

bool PendingSum::is_done() {
  if (was_seen_done_ || is_collected_ || getpid() != process_) return true;
  // Whoever holds the lock may be waiting for the work.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock && (!work_ || work_->sum.is_done())) was_seen_done_ = true;
  return was_seen_done_;
}

void PendingSum::collect() {
  if (getpid() != process_) {
    throw DeviceError("the MSM was submitted before a fork, and only the parent has its result");
  }
  const std::lock_guard lock(mutex_);
  if (!work_) return;
  try {
    sum_ = Access::point(work_->group, work_->sum.get(), work_->table->validation());
  } catch (const std::exception&) {
    error_ = std::current_exception();
  }
  work_.reset();
  is_collected_ = true;
}

}  // namespace detail

Point Future::result() const { return sum_->result(); }
bool Future::done() const { return sum_->is_done(); }

}  // namespace warpmsm
