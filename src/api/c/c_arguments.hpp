// Turns the C interface's arguments into the C++ one's, and exceptions into statuses. The files of
// this folder see nothing of the library but its public C++ API.
#pragma once

#include <cxxabi.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "util/text.hpp"
#include "warpmsm/warpmsm.h"
#include "warpmsm/warpmsm.hpp"

namespace warpmsm::api::c {

/// Describes the exception that is being handled.
warpmsm_status report_exception(warpmsm_error* error) noexcept;

template <class Work>
warpmsm_status guarded(warpmsm_error* error, const Work& work) {
  try {
    if (error != nullptr) error->message[0] = '\0';
    work();
    return WARPMSM_OK;
  } catch (const abi::__forced_unwind&) {
    throw;  // The thread is being cancelled or is exiting, and to stop that would abort.
  } catch (...) {
    return report_exception(error);
  }
}

template <class Value>
Value* required(Value* pointer, std::string_view name) {
  if (pointer == nullptr) util::refuse(name, " must not be NULL");
  return pointer;
}

struct Input {
  Bytes bytes;
  std::string format;
  /// Whether the bytes are those of a warpmsm_scalars, which need no format.
  bool is_kept = false;
};

Input points_from(std::string_view group, const warpmsm_input* points);
Input scalars_from(std::string_view group, const warpmsm_input* scalars);
Indices indices_from(const warpmsm_input* indices);
Options options_from(const warpmsm_options* options);
/// One scalar in any format. It is empty for NULL.
FieldConstant constant_from(std::string_view group, const warpmsm_input* scalar,
                            std::string_view name);
NttOptions options_from(std::string_view group, const warpmsm_ntt_options* options);
Values values_from(const warpmsm_values* values);

/// The next of an array of the caller's struct, which may be larger than this library's.
const warpmsm_input* next_input(const warpmsm_input* input);

/// If the input's format is the handle of a warpmsm_scalars, this gives that slice of them.
std::optional<Bytes> kept_scalars(const warpmsm_input& input);

warpmsm_scalars* new_handle(Scalars scalars);

/// Gives the caller the scalars that `make` returns, or NULL after an error.
template <class Make>
warpmsm_status give_scalars(warpmsm_scalars** place, warpmsm_error* error, const Make& make) {
  return guarded(error, [&] {
    *required(place, "the place for the scalars") = nullptr;
    *place = new_handle(make());
  });
}

/// The format of a witness is this and then the order of its field, so every slice names the field.
constexpr std::string_view kWitnessFormat = "raw:";

/// A copy that is kept for as long as the process runs.
const char* lasting(const std::string& text);

/// Room for results, checked before any work is done.
class Output {
 public:
  Output(std::string_view group, const warpmsm_output* output, std::size_t count = 1,
         decltype(&point_bytes) size_of_one = point_bytes);

  void append(const Point& point) { append(point.to_bytes(format_)); }
  void append(std::span<const std::uint8_t> encoded);

  std::uint8_t* next() const { return next_; }
  std::size_t bytes() const { return bytes_; }
  const std::string& format() const { return format_; }

 private:
  std::uint8_t* next_;
  std::size_t bytes_;
  std::string format_;
};

}  // namespace warpmsm::api::c
