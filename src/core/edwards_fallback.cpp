#include "core/edwards_fallback.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <utility>

#include "core/edwards_form_failed.hpp"
#include "util/shared_value.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::core {
namespace {

Settings in_weierstrass_form(Settings settings) {
  settings.overrides.form = math::Form::kWeierstrass;
  return settings;
}

/// The bases go through three states: in the form that the back end chose, on the host, and in the
/// Weierstrass form. Passing through the host gives the new bases all the memory of the old ones.
class FallbackBases final : public ResidentBases {
 public:
  FallbackBases(const math::GroupInfo& group, std::shared_ptr<const Backend> backend,
                SumOnHost sum_on_host, const Source& source, const Settings& settings)
      : group_(group),
        backend_(std::move(backend)),
        sum_on_host_(std::move(sum_on_host)),
        size_(source.bases()),
        table_(source.table),
        validation_(std::min(source.validation, codec::Validation::kOnCurve)),
        settings_{.threads = settings.threads,
                  .overrides = settings.overrides,
                  .memory_limit = settings.memory_limit} {
    const auto first = std::make_shared<State>();
    first->bases = backend_->import(source, settings);
    first_state_gone_ = first->gone.get_future();
    state_.replace(first);
  }

  Sums msm(std::span<const Row> rows, const Settings& settings) const override {
    try {
      return on_gpu(settings.progress)->bases->msm(rows, settings);
    } catch (const EdwardsFormFailed&) {
      has_failed_ = true;
      return on_gpu(settings.progress)->bases->msm(rows, settings);
    }
  }

  /// A future may be read inside a progress callback that holds the GPU's lock. So one that fails
  /// is summed on the CPU, and the bases move at the next call.
  Pending<Sums> submit(const Row& row, const Settings& settings) const override {
    const Pending<Sums> sums = on_gpu()->bases->submit(row, settings);
    return {sums.is_done, [this, sums, row, threads = settings.threads] {
              try {
                return sums.get();
              } catch (const EdwardsFormFailed&) {
                has_failed_ = true;
                return Sums{sum_on_host(row, threads)};
              }
            }};
  }

  void export_points(std::size_t first, std::size_t count, std::size_t step,
                     std::uint8_t* raw) const override {
    on_gpu()->bases->export_points(first, count, step, raw);
  }

  std::uint64_t gpu_bytes() const override { return on_gpu()->bases->gpu_bytes(); }

 private:
  /// A call holds on to the state that it started with. It has either `bases` or `on_host`.
  struct State {
    std::promise<void> gone;  // Outlives `bases`. Its end wakes `first_state_gone_`.
    std::unique_ptr<const ResidentBases> bases;
    std::vector<std::uint8_t> on_host;
  };

  /// Once the Edwards form has failed, this makes the move, or finishes one that was interrupted.
  std::shared_ptr<const State> on_gpu(const util::Progress& progress = {}) const {
    if (auto state = state_.get(); !has_failed_) return state;
    return move_to_weierstrass_form(progress);
  }

  math::RawPoint sum_on_host(const Row& row, int threads) const {
    const std::vector<std::uint8_t> points = raw_bases(*state_.get());
    return sum_on_host_(source_of(points, {}), row, {.threads = threads});
  }

  std::shared_ptr<const State> move_to_weierstrass_form(const util::Progress& progress) const {
    if (getpid() != process_) {  // The mutex may be held by a thread that this process lacks.
      throw DeviceError("the bases are on a GPU, which cannot be used after a fork");
    }
    const std::lock_guard lock(moving_);
    if (first_state_gone_.valid()) {
      auto parked = std::make_shared<State>();
      parked->on_host = raw_bases(*state_.get());
      state_.replace(std::move(parked));
      std::exchange(first_state_gone_, {}).wait();  // Other threads' calls may still be using it.
    }
    if (const auto parked = state_.get(); !parked->bases) {
      Settings settings = in_weierstrass_form(settings_);
      settings.progress = progress.part(0, 1);  // It counts for nothing, but can be cancelled.
      auto moved = std::make_shared<State>();
      moved->bases = backend_->import(source_of(parked->on_host, table_), settings);
      state_.replace(std::move(moved));
    }
    return state_.get();
  }

  /// The bases without their multiples.
  std::vector<std::uint8_t> raw_bases(const State& state) const {
    if (!state.bases) return state.on_host;
    constexpr std::size_t kBasesAtOnce = 4096;
    const std::size_t each = table_.points_per_base();
    std::vector<std::uint8_t> raw(size_ * group_.raw_point_bytes());
    for (std::size_t first = 0; first < size_; first += kBasesAtOnce) {
      state.bases->export_points(first * each, std::min(kBasesAtOnce, size_ - first) * each, each,
                                 &raw[first * group_.raw_point_bytes()]);
    }
    return raw;
  }

  Source source_of(const std::vector<std::uint8_t>& raw, const plan::Recoding& table) const {
    return {{raw.data(), size_, codec::point_format(group_, "raw")}, validation_, table};
  }

  const math::GroupInfo& group_;
  std::shared_ptr<const Backend> backend_;
  SumOnHost sum_on_host_;
  std::size_t size_;
  plan::Recoding table_;
  codec::Validation validation_;
  Settings settings_;

  pid_t process_ = getpid();

  mutable util::SharedValue<State> state_;
  mutable std::atomic<bool> has_failed_ = false;
  mutable std::mutex moving_;
  mutable std::future<void> first_state_gone_;
};

class FallbackBackend final : public Backend {
 public:
  FallbackBackend(const math::GroupInfo& group, std::unique_ptr<Backend> backend,
                  SumOnHost sum_on_host)
      : group_(group), backend_(std::move(backend)), sum_on_host_(std::move(sum_on_host)) {}

  std::unique_ptr<ResidentBases> import(const Source& source,
                                        const Settings& settings) const override {
    try {
      return std::make_unique<FallbackBases>(group_, backend_, sum_on_host_, source, settings);
    } catch (const EdwardsFormFailed&) {
      return backend_->import(source, in_weierstrass_form(settings));
    }
  }

  // The rest never meets the Edwards form.

  std::string device() const override { return backend_->device(); }
  std::optional<int> gpu() const override { return backend_->gpu(); }
  std::uint64_t products_to_search() const override { return backend_->products_to_search(); }

  plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                            const Settings& settings) const override {
    return backend_->plan_table(bases, request, settings);
  }

  math::RawPoint msm(const Source& source, const Row& row,
                     const Settings& settings) const override {
    return backend_->msm(source, row, settings);
  }

  void mul(const Products& products, const Settings& settings) const override {
    backend_->mul(products, settings);
  }

 private:
  const math::GroupInfo& group_;
  std::shared_ptr<const Backend> backend_;
  SumOnHost sum_on_host_;
};

}  // namespace

std::unique_ptr<Backend> with_edwards_fallback(const math::GroupInfo& group,
                                               std::unique_ptr<Backend> backend,
                                               SumOnHost sum_on_host) {
  if (!group.has_edwards_image) return backend;
  return std::make_unique<FallbackBackend>(group, std::move(backend), std::move(sum_on_host));
}

}  // namespace warpmsm::core
