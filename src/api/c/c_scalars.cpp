// The C functions on scalars that are kept. Their warpmsm_input has a format of its own, and its
// address tells which scalars it is part of. So it goes through every call that takes scalars.
#include <cstdint>
#include <functional>
#include <map>
#include <utility>

#include "api/c/c_arguments.hpp"
#include "util/forks.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

namespace {

constexpr const char* kKeptFormat = "warpmsm_scalars";

std::uintptr_t address_of(const void* data) { return reinterpret_cast<std::uintptr_t>(data); }

class ScalarRegister {
 public:
  /// It is never destroyed, so that scalars can be freed while the process exits.
  static ScalarRegister& get() {
    return util::made_once([] { return ScalarRegister(); });
  }

  void add(const Scalars& scalars) {
    const auto lock = util::hold_off_forks();
    by_address_.emplace(address_of(Bytes(scalars).data()), scalars);
  }

  /// The caller lets go of them outside the lock, since that may wait for a GPU.
  auto remove(const void* data) {
    const auto lock = util::hold_off_forks();
    return by_address_.extract(address_of(data));
  }

  Scalars slice(const warpmsm_input& input) {
    const auto lock = util::hold_off_forks();
    const auto found = by_address_.lower_bound(address_of(input.data));
    if (found == by_address_.end() ||
        address_of(input.data) - found->first >= Bytes(found->second).size()) {
      util::refuse("the scalars have been freed");
    }
    const std::size_t skipped = address_of(input.data) - found->first;
    const std::size_t each = found->second.element_bytes();
    if (skipped % each != 0 || input.stride != each) {
      util::refuse("a slice of kept scalars must start at one of them, and keep their stride");
    }
    return found->second.slice(skipped / each, input.count);
  }

 private:
  std::map<std::uintptr_t, Scalars, std::greater<>> by_address_;
};

}  // namespace

struct warpmsm_scalars {  // NOLINT(readability-identifier-naming)
  explicit warpmsm_scalars(const Scalars& scalars)
      : input{sizeof input,   Bytes(scalars).data(),
              scalars.size(), scalars.element_bytes(),
              kKeptFormat,    scalars.device() == "cpu" ? 0U : 1U} {
    ScalarRegister::get().add(scalars);
  }

  ~warpmsm_scalars() { ScalarRegister::get().remove(input.data); }

  warpmsm_input input;
};

std::optional<Bytes> api::c::kept_scalars(const warpmsm_input& input) {
  if (input.format == nullptr || std::string_view(input.format) != kKeptFormat) return std::nullopt;
  return input.count == 0 ? Bytes() : Bytes(ScalarRegister::get().slice(input));
}

warpmsm_status warpmsm_scalars_new(const char* group, const warpmsm_input* input,
                                   const warpmsm_options* options, warpmsm_scalars** scalars,
                                   warpmsm_error* error) {
  return guarded(error, [&] {
    *required(scalars, "the place for the scalars") = nullptr;
    const Input given = scalars_from(required(group, "the group"), input);
    Options settings = options_from(options);
    settings.scalar_format = given.format;
    *scalars = new warpmsm_scalars(Scalars(group, given.bytes, settings));
  });
}

const warpmsm_input* warpmsm_scalars_input(const warpmsm_scalars* scalars) {
  return scalars != nullptr ? &scalars->input : nullptr;
}

void warpmsm_scalars_free(warpmsm_scalars* scalars) { delete scalars; }
