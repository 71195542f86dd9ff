#include "plan/gpu/tuner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace warpmsm::plan {
namespace {

/// The sizes get this share of the budget, and trying other constants gets the rest.
constexpr double kShareForSizes = 0.6;

/// Smaller jobs take the time of their launches, which says nothing of the cost of their work.
constexpr std::uint64_t kTermsToFillCard = 1U << 18;

/// A CPU that is this many times slower will not catch up at a larger size.
constexpr double kHopelessCpu = 3;

constexpr double kNotTimed = std::numeric_limits<double>::infinity();

/// The times at one size of the methods that either form has.
struct FormTiming {
  double integer = kNotTimed;
  double tensor = kNotTimed;

  bool takes_tensor() const { return clearly_beats(tensor, integer); }
  double best() const { return takes_tensor() ? tensor : integer; }
};

/// The times at one size.
struct Timing {
  std::uint64_t terms;
  FormTiming native{};
  FormTiming edwards{};
  double affine = kNotTimed;
  double cpu = kNotTimed;
  /// What one trial took, with its preparation and its repeats.
  double effort = 0;
};

class Tuner {
 public:
  Tuner(const math::GroupInfo& group, const GpuTraits& gpu, double budget, Stopwatch& stopwatch)
      : group_(group), gpu_(gpu), budget_(budget), stopwatch_(stopwatch) {}

  Tuning run(std::uint64_t max_terms, const util::Progress& progress) {
    time_sizes(max_terms, progress.part(3, 4));
    tuning_.measured_terms = timings_.back().terms;
    choose_form();
    choose_methods();
    choose_min_terms_for_gpu();
    if (tuning_.measured_terms < kTermsToFillCard) return tuning_;
    calibrate_costs(progress.part(1, 8));
    choose_min_chunk(progress.part(1, 8));
    return tuning_;
  }

 private:
  void time_sizes(std::uint64_t max_terms, const util::Progress& progress) {
    const std::uint64_t largest = std::min(max_terms, std::uint64_t{1} << kMaxTunedLog);
    for (std::uint64_t terms = kMinTermsForGpu;; terms *= 2) {
      const double began = stopwatch_.elapsed();
      timings_.push_back(time_size(terms));
      progress.advance(1, std::bit_width(largest / kMinTermsForGpu));
      const double next_ends = stopwatch_.elapsed() + 2 * (stopwatch_.elapsed() - began);
      if (2 * terms > largest || next_ends > kShareForSizes * budget_) return;
    }
  }

  Timing time_size(std::uint64_t terms) const {
    Timing timing{terms};
    const double began = stopwatch_.elapsed();
    const auto time = [&](math::Form form, GpuMethod method) {
      return stopwatch_.on_gpu({terms, form, method});
    };
    timing.native.integer = time(group_.native_form, GpuMethod::kInteger);
    timing.effort = stopwatch_.elapsed() - began;
    if (has_tensor()) timing.native.tensor = time(group_.native_form, GpuMethod::kTensor);
    if (has_pair_sums(group_, group_.native_form)) {
      timing.affine = time(group_.native_form, GpuMethod::kAffine);
    }
    if (group_.has_edwards_image) {
      timing.edwards.integer = time(math::Form::kEdwards, GpuMethod::kInteger);
      if (has_tensor()) timing.edwards.tensor = time(math::Form::kEdwards, GpuMethod::kTensor);
    }
    if (timings_.empty() || timings_.back().cpu < kHopelessCpu * timings_.back().native.integer) {
      timing.cpu = stopwatch_.on_cpu(terms);
    }
    return timing;
  }

  void choose_form() {
    const Timing& largest = timings_.back();
    tuning_.takes_edwards_form = !group_.has_edwards_image || largest.terms < kTermsToFillCard ||
                                 !clearly_beats(largest.native.best(), largest.edwards.best());
  }

  const FormTiming& in_chosen_form(const Timing& timing) const {
    return group_.has_edwards_image && tuning_.takes_edwards_form ? timing.edwards : timing.native;
  }

  void choose_methods() {
    tuning_.timed_tensor = has_tensor();
    for (const Timing& timing : timings_) {
      GpuMethod& method = tuning_.method_by_log[std::countr_zero(timing.terms)];
      if (in_chosen_form(timing).takes_tensor()) method = GpuMethod::kTensor;
      if (clearly_beats(timing.affine, in_chosen_form(timing).best())) method = GpuMethod::kAffine;
    }
  }

  double gpu_time(const Timing& timing) const {
    const bool is_affine = tuning_.method_for(timing.terms) == GpuMethod::kAffine;
    return is_affine ? timing.affine : in_chosen_form(timing).best();
  }

  /// The size after the last at which the CPU wins.
  void choose_min_terms_for_gpu() {
    for (const Timing& timing : timings_) {
      if (clearly_beats(timing.cpu, gpu_time(timing))) tuning_.min_terms_for_gpu = 2 * timing.terms;
    }
  }

  /// Scales each cost by how far its stage's share of the time is from the planner's prediction.
  void calibrate_costs(const util::Progress& progress) {
    const Timing& largest = timings_.back();
    if (!has_time_for(largest.effort)) return;
    const Trial trial{largest.terms, group_.native_form, GpuMethod::kInteger};
    const GpuPlan::Stages predicted = plan(trial).stage_costs;
    const GpuPlan::Stages measured = stopwatch_.stages_on_gpu(trial);
    if (measured.accumulate <= 0) return;
    const auto factor = [&](double GpuPlan::Stages::* stage) {
      const double ratio =
          (measured.*stage / measured.accumulate) / (predicted.*stage / predicted.accumulate);
      return std::clamp(ratio, 2 / kMaxCostFactor, kMaxCostFactor / 2);
    };
    Tuning calibrated = tuning_;
    calibrated.sort_pass_cost *= factor(&GpuPlan::Stages::sort);
    calibrated.reduce_cost *= factor(&GpuPlan::Stages::reduce);
    if (time_ratio(calibrated, progress) <= 1) tuning_ = calibrated;
  }

  /// Tries chunks of half and of twice the size.
  void choose_min_chunk(const util::Progress& progress) {
    std::uint64_t best = tuning_.min_chunk;
    double best_ratio = kClearlyFaster;
    for (const std::uint64_t terms : {tuning_.min_chunk / 2, tuning_.min_chunk * 2}) {
      Tuning candidate = tuning_;
      candidate.min_chunk = terms;
      const double ratio = time_ratio(candidate, progress.part(1, 2));
      if (ratio >= best_ratio) continue;
      best = terms;
      best_ratio = ratio;
    }
    tuning_.min_chunk = best;
  }

  /// The geometric mean of the time with `candidate` over that with the tuning so far, at the sizes
  /// whose plan it changes. Infinite if the budget does not allow for finding out.
  double time_ratio(const Tuning& candidate, const util::Progress& progress) const {
    double log_sum = 0;
    int changed = 0;
    for (const Timing& timing : timings_) {
      progress.advance(1, timings_.size());
      const Trial before = trial_with(tuning_, timing.terms);
      const Trial after = trial_with(candidate, timing.terms);
      if (cuts_alike(plan(before), plan(after))) continue;
      if (!has_time_for(2 * timing.effort)) return kNotTimed;
      log_sum += std::log(stopwatch_.on_gpu(after) / stopwatch_.on_gpu(before));
      ++changed;
    }
    return changed == 0 ? 1 : std::exp(log_sum / changed);
  }

  static bool cuts_alike(const GpuPlan& a, const GpuPlan& b) {
    return a.glv == b.glv && a.recoding.window == b.recoding.window &&
           a.first_chunk == b.first_chunk && a.max_chunk == b.max_chunk;
  }

  Trial trial_with(const Tuning& tuning, std::uint64_t terms) const {
    return {terms, plan_gpu_form(group_, terms, false, tuning, {}), tuning.method_for(terms),
            tuning};
  }

  GpuPlan plan(const Trial& trial) const {
    GpuTraits gpu = gpu_;
    gpu.tuning = trial.tuning;
    const Job job{.terms = trial.terms, .form = trial.form, .input = {group_.raw_scalar_bytes()}};
    return plan_gpu(group_, job, gpu, {.gpu_method = trial.method});
  }

  bool has_tensor() const { return gpu_.tensor_blocks > 0; }
  bool has_time_for(double seconds) const { return stopwatch_.elapsed() + seconds <= budget_; }

  const math::GroupInfo& group_;
  const GpuTraits& gpu_;
  double budget_;
  Stopwatch& stopwatch_;
  std::vector<Timing> timings_;
  Tuning tuning_;
};

}  // namespace

Tuning choose_tuning(const math::GroupInfo& group, const GpuTraits& gpu, std::uint64_t max_terms,
                     double budget, Stopwatch& stopwatch, const util::Progress& progress) {
  return Tuner(group, gpu, budget, stopwatch).run(max_terms, progress);
}

}  // namespace warpmsm::plan
