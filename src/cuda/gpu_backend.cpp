#include "cuda/gpu_backend.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "cuda/bases/gpu_bases.hpp"
#include "cuda/msm/pipeline.hpp"
#include "cuda/mul/multiplier.hpp"
#include "cuda/ntt/gpu_field.hpp"
#include "cuda/ntt/point_levels.hpp"
#include "cuda/self_test.hpp"
#include "plan/gpu/memory_planner.hpp"
#include "plan/gpu/subset_planner.hpp"
#include "util/text.hpp"
#include "util/warnings.hpp"
#include "warpmsm/errors.hpp"

namespace warpmsm::cuda {
namespace {

using enum plan::GpuMethod;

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
  std::uint64_t free_bytes() const override { return LockedDevice(*device_).available_bytes(); }
  std::uint64_t products_to_search() const override { return tuning_.products_to_search; }

  plan::Recoding plan_table(std::size_t bases, plan::TableRequest request,
                            const core::Settings& settings) const override {
    const math::Form form =
        plan::plan_gpu_form(group_.info(), bases, true, tuning_, settings.overrides);
    const LockedDevice locked(*device_);
    const std::uint64_t budget = std::min(locked.available_bytes(), settings.memory_limit);
    plan::GpuTraits traits = in_form(form).traits().with_budget(budget);
    traits.methods.trust(kAffine);  // A table must beat what the bases would take without one.
    return plan::plan_gpu_table(group_.info(), {.terms = bases, .form = form}, request, traits,
                                settings.overrides);
  }

  /// Every method that later MSMs may take is tested here, so that `submit` never waits for a test.
  std::unique_ptr<core::ResidentBases> import(const core::Source& source,
                                              const core::Settings& settings) const override {
    const bool has_table = source.table.has_table();
    const math::Form form =
        plan::plan_gpu_form(group_.info(), source.bases(), has_table, tuning_, settings.overrides);
    GpuGroup gpu = tested({.terms = source.bases(), .form = form, .table = source.table}, settings);
    add_subset_adder(gpu, source, settings);
    auto bases = std::make_unique<GpuBases>(std::move(gpu), source.table);
    bases->import(source, settings);
    return bases;
  }

  math::RawPoint msm(const core::Source& source, const core::Row& row,
                     const core::Settings& settings) const override {
    GpuGroup gpu = tested({.terms = row.scalars.size,
                           .form = group_.info().native_form,
                           .streams_points = !source.points.gpu},
                          settings);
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

  void transform_points(const core::PointLevels& work,
                        const core::Settings& settings) const override {
    require_self_test(native(), SelfTest::kPointTransforms, plan::kNoLimit);
    run_point_levels(native(), work, settings);
  }

  std::unique_ptr<core::FieldBackend> open_field() const override {
    require_self_test(native(), SelfTest::kScalarTransforms, plan::kNoLimit);
    return std::make_unique<GpuField>(native());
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

  /// What it returns trusts the methods that such jobs may take, and that pass their tests. It has
  /// the native form if the job's own fails.
  GpuGroup tested(plan::Job kind, const core::Settings& settings) const {
    plan::require_gpu_method(group_.info(), settings.overrides);
    if (kind.form != group_.info().native_form) {
      refuse_if_failed(native(), SelfTest::kIntegerMsm);
      if (!passes_or_warns(in_form(kind.form), SelfTest::kIntegerMsm, settings,
                           "the ordinary form")) {
        kind.form = group_.info().native_form;
      }
    }
    GpuGroup gpu = in_form(kind.form);
    require_self_test(gpu, SelfTest::kIntegerMsm, settings.memory_limit);

    const auto forced = settings.overrides.gpu_method;
    const bool may_use_tensor = forced.value_or(kTensor) == kTensor && gpu.has_tensor_method();
    if (forced == kTensor && !may_use_tensor) {
      util::refuse(device(),
                   " has no method 'tensor', which needs a card from sm_80 on, and a build for it: "
                   "expected auto");
    }
    if (!forced && may_use_tensor) {
      const std::optional<RaceTimes> times = race(gpu, settings.memory_limit);
      if (times && plan::clearly_beats(times->tensor, times->integer)) {
        gpu.methods.race_winner = kTensor;
      }
    }

    const auto admit = [&](plan::GpuMethod method, SelfTest test, std::string_view instead) {
      if (plan::may_choose(method, group_.info(), kind, tuning_, gpu.methods.race_winner,
                           settings.overrides) &&
          passes_or_warns(gpu, test, settings, instead)) {
        gpu.methods.trust(method);
      }
    };
    admit(kAffine, SelfTest::kAffineMsm, "another method");
    if (may_use_tensor) admit(kTensor, SelfTest::kTensorMsm, "the integer method");
    return gpu;
  }

  /// Lets `gpu` take part in the subgroup test of `source`, if that would pay and can be trusted.
  void add_subset_adder(GpuGroup& gpu, const core::Source& source,
                        const core::Settings& settings) const {
    const bool would_pay = source.needs_subgroup_test(group_.info()) &&
                           source.bases() > plan::kMaxPointsTestedSingly &&
                           settings.memory_limit >= plan::kLeastBudgetForSubsets;
    if (!would_pay) return;
    const GpuGroup adder =
        tested(plan::other_additions(source.bases(), group_.info().native_form), settings);
    if (passes_or_warns(adder, SelfTest::kSubsetSums, settings, "the CPU")) {
      gpu.subset_adder = std::make_shared<GpuGroup>(adder);
    }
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
  const DeviceGuard guard(card.ordinal);
  return {.multiprocessors = Device::get(card.ordinal)->multiprocessors,
          .resident_blocks = kernels(form).integer.resident_blocks(),
          .budget = card.memory_bytes,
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
  run(native, SelfTest::kScalarTransforms);
  run(native, SelfTest::kPointTransforms);
  return results;
}

}  // namespace warpmsm::cuda
