#include "plan/gpu/tuning.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "plan/job.hpp"
#include "util/text.hpp"

namespace warpmsm::plan {
namespace {

std::string affine_sizes(const Tuning& tuning) {
  std::string sizes;
  for (int log = 0; log <= kMaxTunedLog; ++log) {
    if (tuning.method_by_log[log] != GpuMethod::kAffine) continue;
    sizes += util::concat(sizes.empty() ? "" : ",", "2^", log);
  }
  return sizes.empty() ? "none" : sizes;
}

template <class Number>
bool read_number(std::string_view text, Number least, Number most, Number& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() && least <= value && value <= most;
}

/// `cost` starts as its default.
bool read_cost(std::string_view text, double& cost) {
  return read_number(text, cost / kMaxCostFactor, cost * kMaxCostFactor, cost);
}

}  // namespace

std::optional<GpuMethod> gpu_method(std::string_view name) {
  struct NamedMethod {
    std::string_view name;
    std::optional<GpuMethod> method;
  };
  static constexpr auto kMethods = std::to_array<NamedMethod>(
      {{"auto", std::nullopt}, {"integer", GpuMethod::kInteger}, {"affine", GpuMethod::kAffine}});
  return util::find_named(kMethods, "method", name).method;
}

GpuMethod Tuning::method_for(std::uint64_t terms) const {
  const long log = std::lround(std::log2(std::max<std::uint64_t>(terms, 1)));
  return method_by_log[std::min<long>(log, kMaxTunedLog)];
}

bool Tuning::uses(GpuMethod method) const { return std::ranges::count(method_by_log, method) > 0; }

TuningText to_text(const Tuning& tuning) {
  return {{"affine_sizes", affine_sizes(tuning)},
          {"edwards_form", tuning.takes_edwards_form ? "yes" : "no"},
          {"measured_terms", util::concat(tuning.measured_terms)},
          {"min_chunk", util::concat(tuning.min_chunk)},
          {"min_terms_for_gpu", util::concat(tuning.min_terms_for_gpu)},
          {"reduce_cost", util::concat(tuning.reduce_cost)},
          {"sort_pass_cost", util::concat(tuning.sort_pass_cost)}};
}

std::optional<Tuning> from_text(const TuningText& text) {
  constexpr std::uint64_t kLeastChunk = 1U << 14;
  constexpr std::uint64_t kLargest = std::uint64_t{1} << kMaxTunedLog;
  const auto value = [&](const char* name) { return text.contains(name) ? text.at(name) : ""; };

  Tuning tuning;
  const std::string sizes = util::concat(',', value("affine_sizes"), ',');
  for (int log = 0; log <= kMaxTunedLog; ++log) {
    const bool is_listed = sizes.find(util::concat(",2^", log, ',')) != std::string::npos;
    if (is_listed) tuning.method_by_log[log] = GpuMethod::kAffine;
  }
  tuning.takes_edwards_form = value("edwards_form") == "yes";
  const bool is_whole =
      value("affine_sizes") == affine_sizes(tuning) &&
      (tuning.takes_edwards_form || value("edwards_form") == "no") &&
      read_number(value("measured_terms"), kMinTermsForGpu, kLargest, tuning.measured_terms) &&
      read_number(value("min_chunk"), kLeastChunk, kLargest, tuning.min_chunk) &&
      read_number(value("min_terms_for_gpu"), kMinTermsForGpu, kMaxTerms,
                  tuning.min_terms_for_gpu) &&
      read_cost(value("reduce_cost"), tuning.reduce_cost) &&
      read_cost(value("sort_pass_cost"), tuning.sort_pass_cost);
  return is_whole ? std::optional(tuning) : std::nullopt;
}

}  // namespace warpmsm::plan
