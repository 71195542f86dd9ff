#include "plan/gpu/tuning.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "plan/job.hpp"
#include "util/text.hpp"

namespace warpmsm::plan {
namespace {

constexpr const char* kUntimed = "untimed";

int nearest_log(std::uint64_t terms) {
  return static_cast<int>(
      std::min<long>(std::lround(std::log2(std::max<std::uint64_t>(terms, 1))), kMaxTunedLog));
}

std::string sizes_for(GpuMethod method, const Tuning& tuning) {
  if (method == GpuMethod::kTensor && !tuning.timed_tensor) return kUntimed;
  std::string sizes;
  for (int log = 0; log <= kMaxTunedLog; ++log) {
    if (tuning.method_by_log[log] != method) continue;
    sizes += util::concat(sizes.empty() ? "" : ",", "2^", log);
  }
  return sizes.empty() ? "none" : sizes;
}

void read_sizes(const std::string& text, GpuMethod method, Tuning& tuning) {
  const std::string sizes = util::concat(',', text, ',');
  for (int log = 0; log <= kMaxTunedLog; ++log) {
    if (sizes.find(util::concat(",2^", log, ',')) != std::string::npos)
      tuning.method_by_log[log] = method;
  }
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
  static constexpr auto kMethods = std::to_array<NamedMethod>({{"auto", std::nullopt},
                                                               {"integer", GpuMethod::kInteger},
                                                               {"affine", GpuMethod::kAffine},
                                                               {"tensor", GpuMethod::kTensor}});
  return util::find_named(kMethods, "method", name).method;
}

GpuMethod Tuning::method_for(std::uint64_t terms) const {
  return method_by_log[nearest_log(terms)];
}

std::optional<bool> Tuning::takes_tensor(std::uint64_t terms) const {
  const bool was_timed = timed_tensor && nearest_log(terms) <= nearest_log(measured_terms);
  if (!was_timed || method_for(terms) == GpuMethod::kAffine) return std::nullopt;
  return method_for(terms) == GpuMethod::kTensor;
}

TuningText to_text(const Tuning& tuning) {
  return {{"affine_sizes", sizes_for(GpuMethod::kAffine, tuning)},
          {"edwards_form", tuning.takes_edwards_form ? "yes" : "no"},
          {"measured_terms", util::concat(tuning.measured_terms)},
          {"min_chunk", util::concat(tuning.min_chunk)},
          {"min_terms_for_gpu", util::concat(tuning.min_terms_for_gpu)},
          {"reduce_cost", util::concat(tuning.reduce_cost)},
          {"sort_pass_cost", util::concat(tuning.sort_pass_cost)},
          {"tensor_sizes", sizes_for(GpuMethod::kTensor, tuning)}};
}

std::optional<Tuning> from_text(const TuningText& text) {
  constexpr std::uint64_t kLeastChunk = 1U << 14;
  constexpr std::uint64_t kLargest = std::uint64_t{1} << kMaxTunedLog;
  const auto value = [&](const char* name) { return text.contains(name) ? text.at(name) : ""; };

  Tuning tuning;
  const std::string tensor_sizes = value("tensor_sizes");
  tuning.timed_tensor = tensor_sizes != kUntimed;
  tuning.takes_edwards_form = value("edwards_form") == "yes";
  read_sizes(value("affine_sizes"), GpuMethod::kAffine, tuning);
  read_sizes(tensor_sizes, GpuMethod::kTensor, tuning);
  const bool is_whole =
      value("affine_sizes") == sizes_for(GpuMethod::kAffine, tuning) &&
      tensor_sizes == sizes_for(GpuMethod::kTensor, tuning) &&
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
