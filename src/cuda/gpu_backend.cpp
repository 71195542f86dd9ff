#include "cuda/gpu_backend.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "cuda/bases/gpu_bases.hpp"
#include "cuda/msm/pipeline.hpp"
#include "cuda/mul/multiplier.hpp"
#include "cuda/race.hpp"
#include "cuda/self_test.hpp"
#include "plan/gpu/memory_planner.hpp"
#include "plan/gpu/subset_planner.hpp"
#include "util/text.hpp"
#include "util/warnings.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

/// For work that has a plain alternative, which `instead` names in the warning.
bool passes_or_warns(const GpuGroup& gpu, SelfTest test, const core::Settings& settings,
                     std::string_view instead) try {
  require_self_test(gpu, test, settings.memory_limit);
  return true;
} catch (const DeviceError& error) {
  util::warn(util::concat(error.what(), ". warpmsm uses ", instead, " in place of ",
                          subject_of(gpu, test)));
  return false;
}

class GpuBackend final : public core::Backend {
 public:
  GpuBackend(const core::Group& group, FindKernels kernels, std::shared_ptr<Device> device,
             const plan::Tuning& tuning, std::shared_ptr<const core::Backend> cpu)
      : group_(group),
        kernels_(kernels),
        device_(std::move(device)),
        tuning_(tuning),
        cpu_(std::move(cpu)) {}

  std::string device() const override { return util::concat("cuda:", device_->ordinal); }
  std::optional<int> gpu() const override { return device_->ordinal; }
  std::uint64_t products_to_search() const override { return tuning_.products_to_search; }

  plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                            const core::Settings& settings) const override {
    const math::Form form =
        plan::plan_gpu_form(group_.info(), bases, true, tuning_, settings.overrides);
    const LockedDevice locked(*device_);
    const std::uint64_t budget = std::min(locked.available_bytes(), settings.memory_limit);
    return plan::plan_gpu_table(group_.info(), {.terms = bases, .form = form}, request,
                                in_form(form).traits().with_budget(budget), settings.overrides);
  }

  /// Every method that later MSMs may take is tested here, so that `submit` never waits for a test.
  std::unique_ptr<core::ResidentBases> import(const core::Source& source,
                                              const core::Settings& settings) const override {
    const bool has_table = source.table.has_table();
    const math::Form form =
        plan::plan_gpu_form(group_.info(), source.bases(), has_table, tuning_, settings.overrides);
    const bool is_tuned_to_affine = !has_table && tuning_.uses(plan::GpuMethod::kAffine);
    GpuGroup gpu = form == group_.info().native_form ? tested_native(settings, is_tuned_to_affine)
                                                     : tested_edwards(settings);
    add_subset_adder(gpu, source, settings);
    auto bases = std::make_unique<GpuBases>(std::move(gpu), source.table);
    bases->import(source, settings);
    return bases;
  }

  math::RawPoint msm(const core::Source& source, const core::Row& row,
                     const core::Settings& settings) const override {
    const bool is_tuned_to_affine =
        source.points.gpu && tuning_.method_for(row.scalars.size) == plan::GpuMethod::kAffine;
    GpuGroup gpu = tested_native(settings, is_tuned_to_affine);
    add_subset_adder(gpu, source, settings);
    QueuedMsm queued =
        queue_msm(gpu, {.encoded = &source, .validation = source.validation}, {&row, 1}, settings);
    if (queued.verdict) queued.verdict->require_good(settings);
    return queued.finish().front();
  }

  void mul(const core::Products& products, const core::Settings& settings) const override {
    GpuGroup gpu = native();
    refuse_if_failed(gpu, SelfTest::kIntegerMsm);
    add_subset_adder(gpu, products.source, settings);
    if (products.addends) add_subset_adder(gpu, *products.addends, settings);
    const bool by_windows =
        choose_mul_method(gpu, products, settings) == plan::MulMethod::kWindowTable;
    require_self_test(gpu, by_windows ? SelfTest::kWindowProducts : SelfTest::kChainProducts,
                      settings.memory_limit);
    multiply(gpu, products, settings);
  }

 private:
  GpuGroup in_form(math::Form form) const {
    return {.group = group_,
            .form = form,
            .kernels = kernels_(form),
            .device = device_,
            .tuning = tuning_,
            .cpu = cpu_};
  }
  GpuGroup native() const { return in_form(group_.info().native_form); }

  /// What it returns keeps the planner from any method that has not passed its test.
  GpuGroup tested_native(const core::Settings& settings, bool is_tuned_to_affine) const {
    plan::require_gpu_method(group_.info(), settings.overrides);
    GpuGroup gpu = native();
    require_self_test(gpu, SelfTest::kIntegerMsm, settings.memory_limit);
    const auto forced = settings.overrides.gpu_method;
    const bool wants_affine = forced ? forced == plan::GpuMethod::kAffine : is_tuned_to_affine;
    gpu.trusts_affine = wants_affine && plan::has_pair_sums(group_.info(), gpu.form) &&
                        passes_or_warns(gpu, SelfTest::kAffineMsm, settings, "another method");
    return with_tested_arithmetic(gpu, settings);
  }

  GpuGroup tested_edwards(const core::Settings& settings) const {
    refuse_if_failed(native(), SelfTest::kIntegerMsm);
    GpuGroup gpu = in_form(math::Form::kEdwards);
    if (!passes_or_warns(gpu, SelfTest::kIntegerMsm, settings, "the ordinary form")) {
      return tested_native(settings, false);
    }
    return with_tested_arithmetic(gpu, settings);
  }

  /// Lets `gpu` take part in the subgroup test of `source`, if that would pay and can be trusted.
  void add_subset_adder(GpuGroup& gpu, const core::Source& source,
                        const core::Settings& settings) const {
    const bool would_pay = source.needs_subgroup_test(group_.info()) &&
                           source.bases() > plan::kMaxPointsTestedSingly &&
                           settings.memory_limit >= plan::kLeastBudgetForSubsets;
    if (!would_pay) return;
    const GpuGroup adder = tested_native(settings, false);
    if (passes_or_warns(adder, SelfTest::kSubsetSums, settings, "the CPU")) {
      gpu.subset_adder = std::make_shared<GpuGroup>(adder);
    }
  }

  GpuGroup with_tested_arithmetic(GpuGroup gpu, const core::Settings& settings) const {
    const auto forced = settings.overrides.gpu_method;
    bool wants_tensor = forced == plan::GpuMethod::kTensor;
    if (wants_tensor && !gpu.has_tensor_method()) {
      util::refuse(device(),
                   " has no method 'tensor', which needs a card from sm_80 on, and a build for it: "
                   "expected auto");
    }
    if (!forced && gpu.has_tensor_method()) {
      const std::optional<RaceTimes> times = race(gpu, settings.memory_limit);
      gpu.tensor_won_race = times && plan::clearly_beats(times->tensor, times->integer);
      wants_tensor = gpu.tensor_won_race || tuning_.uses(plan::GpuMethod::kTensor);
    }
    gpu.trusts_tensor =
        wants_tensor && passes_or_warns(gpu, SelfTest::kTensorMsm, settings, "the integer method");
    return gpu;
  }

  const core::Group& group_;
  FindKernels kernels_;
  std::shared_ptr<Device> device_;
  plan::Tuning tuning_;
  std::shared_ptr<const core::Backend> cpu_;
};

}  // namespace

std::unique_ptr<core::Backend> open(const core::Group& group, FindKernels kernels, const Card& card,
                                    const plan::Tuning& tuning,
                                    const std::shared_ptr<const core::Backend>& cpu) {
  return std::make_unique<GpuBackend>(group, kernels, Device::get(card.ordinal), tuning, cpu);
}

plan::GpuTraits traits_of(FindKernels kernels, math::Form form, const Card& card) {
  const auto device = Device::get(card.ordinal);
  const DeviceGuard guard(card.ordinal);
  return {.multiprocessors = device->multiprocessors,
          .resident_blocks = kernels(form).integer.resident_blocks(),
          .budget = device->memory_bytes,
          .tensor_blocks = kernels(form).tensor.resident_blocks()};
}

std::vector<SelfTestResult> run_self_tests(const core::Group& group, FindKernels kernels,
                                           const Card& card) {
  using Clock = std::chrono::steady_clock;
  std::vector<SelfTestResult> results;
  const auto in_form = [&](math::Form form) {
    return GpuGroup{group, form, kernels(form), Device::get(card.ordinal)};
  };
  const auto run = [&](const GpuGroup& gpu, SelfTest test) {
    const Clock::time_point began = Clock::now();
    SelfTestResult result{subject_of(gpu, test), ""};
    try {
      require_self_test(gpu, test, plan::kNoLimit);
      result.seconds = std::chrono::duration<double>(Clock::now() - began).count();
      const auto times = test == SelfTest::kTensorMsm ? race(gpu, plan::kNoLimit) : std::nullopt;
      if (times) {
        results.back().race_seconds = times->integer;
        result.race_seconds = times->tensor;
      }
    } catch (const std::exception& error) {
      result.failure = error.what();
    }
    results.push_back(result);
  };
  const auto run_both_arithmetics = [&](const GpuGroup& gpu) {
    run(gpu, SelfTest::kIntegerMsm);
    if (results.back().failure.empty() && gpu.has_tensor_method()) run(gpu, SelfTest::kTensorMsm);
  };
  const GpuGroup native = in_form(group.info().native_form);
  run_both_arithmetics(native);
  if (plan::has_pair_sums(group.info(), native.form)) run(native, SelfTest::kAffineMsm);
  if (group.info().has_edwards_image) run_both_arithmetics(in_form(math::Form::kEdwards));
  if (group.info().has_cofactor) run(native, SelfTest::kSubsetSums);
  run(native, SelfTest::kChainProducts);
  run(native, SelfTest::kWindowProducts);
  return results;
}

}  // namespace warpmsm::cuda
