#include "api/c/c_arguments.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <set>

#include "api/input/witness_field.hpp"
#include "util/forks.hpp"

namespace warpmsm::api::c {
namespace {

/// No struct will ever be this large, so such a size was never set.
constexpr std::size_t kMaxStructSize = 4096;

/// A struct that has grown may also have its `first_size`, and its later fields are then zero. A
/// newer caller's must have zeros in what is unknown.
template <class Struct>
Struct checked(const Struct* pointer, std::string_view name,
               std::size_t first_size = sizeof(Struct)) {
  const std::size_t size = required(pointer, name)->struct_size;
  if (size < first_size || size > kMaxStructSize || size % alignof(Struct) != 0) {
    util::refuse("the struct_size of ", name, " is ", size, ": set it to the size of the struct");
  }
  const std::span<const char> bytes(reinterpret_cast<const char*>(pointer), size);
  const std::size_t known = std::min(size, sizeof(Struct));
  if (std::ranges::any_of(bytes.subspan(known), [](char byte) { return byte != 0; })) {
    util::refuse(name, " has a field set that is newer than this library");
  }
  Struct copy{};
  std::memcpy(&copy, pointer, known);
  return copy;
}

struct Cancelled : std::exception {};

std::string name_or_raw(const char* format) { return format != nullptr ? format : "raw"; }

Input input_from(std::string_view group, const warpmsm_input& input,
                 decltype(&point_bytes) size_of_one) {
  const std::string format = name_or_raw(input.format);
  const std::size_t packed = size_of_one(group, format);
  const Bytes bytes =
      Bytes::strided(input.data, input.count, input.stride != 0 ? input.stride : packed);
  return {input.on_gpu != 0 ? bytes.on_gpu() : bytes, format};
}

Precompute precompute_from(std::string_view text) {
  int points = 0;
  const auto result = std::from_chars(text.begin(), text.end(), points);
  if (result.ec == std::errc{} && result.ptr == text.end()) return points;
  return std::string(text);
}

}  // namespace

warpmsm_status report_exception(warpmsm_error* error) noexcept {
  const auto report = [error](warpmsm_status status, const char* message) {
    if (error != nullptr) std::snprintf(error->message, sizeof error->message, "%s", message);
    return status;
  };
  try {
    throw;
  } catch (const Cancelled&) {
    return report(WARPMSM_CANCELLED, "the progress callback cancelled the call");
  } catch (const std::invalid_argument& cause) {
    return report(WARPMSM_BAD_INPUT, cause.what());
  } catch (const std::bad_alloc& cause) {
    return report(WARPMSM_OUT_OF_MEMORY, cause.what());
  } catch (const std::filesystem::filesystem_error& cause) {
    return report(WARPMSM_FILE_ERROR, cause.what());
  } catch (const DeviceError& cause) {
    return report(WARPMSM_DEVICE_ERROR, cause.what());
  } catch (const std::exception& cause) {
    return report(WARPMSM_OTHER_ERROR, cause.what());
  } catch (...) {
    return report(WARPMSM_OTHER_ERROR,
                  "the progress callback threw an exception of an unknown type");
  }
}

Input points_from(std::string_view group, const warpmsm_input* points) {
  return input_from(group, checked(points, "the points"), point_bytes);
}

Input scalars_from(std::string_view group, const warpmsm_input* scalars) {
  warpmsm_input input = checked(scalars, "the scalars");
  if (const std::optional<Bytes> kept = kept_scalars(input)) return {*kept, "raw", true};
  if (const std::string format = name_or_raw(input.format); format.starts_with(kWitnessFormat)) {
    require_field_of(group, format.substr(kWitnessFormat.size()));
    input.format = "raw";
  }
  return input_from(group, input, scalar_bytes);
}

Indices indices_from(const warpmsm_input* indices) {
  const warpmsm_input given = checked(indices, "the indices");
  required(given.format, "the format of the indices");
  // An index is as wide in one group as in another.
  const Input input = input_from(groups().front(), given, scalar_bytes);
  return {input.bytes, input.format};
}

const warpmsm_input* next_input(const warpmsm_input* input) {
  return reinterpret_cast<const warpmsm_input*>(reinterpret_cast<const char*>(input) +
                                                input->struct_size);
}

const char* lasting(const std::string& text) {
  auto& kept = util::made_once([] { return std::set<std::string>(); });
  const auto lock = util::hold_off_forks();
  return kept.insert(text).first->c_str();
}

Options options_from(const warpmsm_options* options) {
  Options result;
  if (options == nullptr) return result;
  const warpmsm_options given =
      checked(options, "the options", offsetof(warpmsm_options, row_length));
  if (given.device != nullptr) result.device = given.device;
  if (given.validate != nullptr) result.validate = given.validate;
  if (given.precompute != nullptr) result.precompute = precompute_from(given.precompute);
  if (given.method != nullptr) result.method = given.method;
  result.row_length = given.row_length;
  result.threads = given.threads;
  result.window = given.window;
  result.memory_limit = given.memory_limit;
  if (given.progress != nullptr) {
    result.progress = [given](std::size_t done, std::size_t total) {
      if (given.progress(given.progress_context, done, total) != 0) throw Cancelled();
    };
  }
  return result;
}

FieldConstant constant_from(std::string_view group, const warpmsm_input* scalar,
                            std::string_view name) {
  if (scalar == nullptr) return {};
  const Input input = util::refusing_at([&] { return scalars_from(group, scalar); }, name);
  if (scalar->count != 1) util::refuse(name, " must be one scalar, not ", scalar->count);
  return Scalars(group, input.bytes, {.scalar_format = input.format, .device = "cpu"}).to_bytes();
}

NttOptions options_from(std::string_view group, const warpmsm_ntt_options* options) {
  NttOptions result;
  if (options == nullptr) return result;
  const warpmsm_ntt_options given = checked(options, "the options");
  if (given.coset != nullptr) result.coset = constant_from(group, given.coset, "the coset");
  if (given.input_order != nullptr) result.input_order = given.input_order;
  if (given.output_order != nullptr) result.output_order = given.output_order;
  return result;
}

Values values_from(const warpmsm_values* values) {
  const warpmsm_values given = checked(values, "the values");
  return {given.data, given.count, given.on_gpu != 0, given.stream};
}

Output::Output(std::string_view group, const warpmsm_output* output, std::size_t count,
               decltype(&point_bytes) size_of_one) {
  const warpmsm_output given = checked(output, "the output");
  next_ = static_cast<std::uint8_t*>(given.data);
  bytes_ = given.bytes;
  format_ = name_or_raw(given.format);
  const std::size_t each = size_of_one(group, format_);
  if (given.bytes / each < count) {
    util::refuse("the output has ", given.bytes, " bytes, and needs ", count, " times ", each);
  }
  if (count > 0) required(next_, "the output's data");
}

void Output::append(std::span<const std::uint8_t> encoded) {
  next_ = std::ranges::copy(encoded, next_).out;
}

}  // namespace warpmsm::api::c
