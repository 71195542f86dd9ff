// The C functions on scalars that are kept. The format of their warpmsm_input is a handle, such as
// "kept:3". Every slice keeps its format, so it goes through any call that takes scalars.
#include <cstdint>
#include <functional>
#include <map>

#include "api/c/c_arguments.hpp"
#include "util/forks.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

namespace {

constexpr std::string_view kHandlePrefix = "kept:";

/// A closed handle waits here to be used again. So its text stays readable, and an input that
/// outlives its scalars gets an error.
struct Handles {
  std::map<std::string, const Scalars*, std::less<>> open, closed;
};

Handles& handles() {
  return util::made_once([] { return Handles(); });
}

const char* open_handle(const Scalars& scalars) {
  auto& [open, closed] = handles();
  const auto lock = util::hold_off_forks();
  if (closed.empty()) closed.try_emplace(util::concat(kHandlePrefix, open.size()));
  const auto entry = open.insert(closed.extract(closed.begin())).position;
  entry->second = &scalars;
  return entry->first.c_str();
}

void close_handle(std::string_view handle) {
  auto& [open, closed] = handles();
  const auto lock = util::hold_off_forks();
  closed.insert(open.extract(open.find(handle)));
}

Scalars scalars_of(std::string_view handle) {
  const auto& open = handles().open;
  const auto lock = util::hold_off_forks();
  const auto entry = open.find(handle);
  if (entry == open.end()) util::refuse("the scalars have been freed");
  return *entry->second;
}

}  // namespace

struct warpmsm_scalars {  // NOLINT(readability-identifier-naming)
  ~warpmsm_scalars() { close_handle(input.format); }

  Scalars scalars;
  warpmsm_input input{sizeof input,         Bytes(scalars).data(),
                      scalars.size(),       scalars.element_bytes(),
                      open_handle(scalars), scalars.device() == "cpu" ? 0U : 1U};
};

std::optional<Bytes> api::c::kept_scalars(const warpmsm_input& input) {
  const std::string_view handle = input.format != nullptr ? input.format : "";
  if (!handle.starts_with(kHandlePrefix)) return std::nullopt;
  if (input.count == 0) return Bytes();
  const Scalars all = scalars_of(handle);
  const std::size_t skipped = reinterpret_cast<std::uintptr_t>(input.data) -
                              reinterpret_cast<std::uintptr_t>(Bytes(all).data());
  if (skipped >= Bytes(all).size()) {
    util::refuse("the slice starts outside its scalars, or they have been freed");
  }
  if (skipped % all.element_bytes() != 0 || input.stride != all.element_bytes()) {
    util::refuse("a slice of kept scalars must start at one of them, and keep their stride");
  }
  return all.slice(skipped / all.element_bytes(), input.count);
}

warpmsm_scalars* api::c::new_handle(Scalars scalars) {
  return new warpmsm_scalars{std::move(scalars)};
}

namespace {

Scalars copy_of(const char* group, const warpmsm_input* input, const warpmsm_options* options,
                bool canonical) {
  const Input given = scalars_from(required(group, "the group"), input);
  Options settings = options_from(options);
  settings.scalar_format = given.format;
  settings.canonical = canonical;
  return {group, given.bytes, settings};
}

const Scalars& held_by(const warpmsm_scalars* handle) {
  return required(handle, "the scalars")->scalars;
}

}  // namespace

warpmsm_status warpmsm_scalars_new(const char* group, const warpmsm_input* input,
                                   const warpmsm_options* options, warpmsm_scalars** scalars,
                                   warpmsm_error* error) {
  return give_scalars(scalars, error, [&] { return copy_of(group, input, options, false); });
}

warpmsm_status warpmsm_scalars_new_canonical(const char* group, const warpmsm_input* input,
                                             const warpmsm_options* options,
                                             warpmsm_scalars** scalars, warpmsm_error* error) {
  return give_scalars(scalars, error, [&] { return copy_of(group, input, options, true); });
}

const warpmsm_input* warpmsm_scalars_input(const warpmsm_scalars* scalars) {
  return scalars != nullptr ? &scalars->input : nullptr;
}

void warpmsm_scalars_free(warpmsm_scalars* scalars) { delete scalars; }

warpmsm_status warpmsm_scalars_add(const warpmsm_scalars* a, const warpmsm_scalars* b,
                                   warpmsm_scalars** sums, warpmsm_error* error) {
  return give_scalars(sums, error, [&] { return held_by(a) + held_by(b); });
}

warpmsm_status warpmsm_scalars_subtract(const warpmsm_scalars* a, const warpmsm_scalars* b,
                                        warpmsm_scalars** differences, warpmsm_error* error) {
  return give_scalars(differences, error, [&] { return held_by(a) - held_by(b); });
}

warpmsm_status warpmsm_scalars_multiply(const warpmsm_scalars* a, const warpmsm_scalars* b,
                                        warpmsm_scalars** products, warpmsm_error* error) {
  return give_scalars(products, error, [&] { return held_by(a) * held_by(b); });
}

warpmsm_status warpmsm_scalars_inverse(const warpmsm_scalars* scalars, warpmsm_scalars** inverses,
                                       warpmsm_error* error) {
  return give_scalars(inverses, error, [&] { return held_by(scalars).inverse(); });
}

warpmsm_status warpmsm_scalars_pick(const warpmsm_scalars* scalars, const warpmsm_input* indices,
                                    warpmsm_scalars** picked, warpmsm_error* error) {
  return give_scalars(picked, error, [&] { return held_by(scalars).pick(indices_from(indices)); });
}

warpmsm_status warpmsm_scalars_sum(const warpmsm_scalars* scalars, const warpmsm_output* sum,
                                   warpmsm_error* error) {
  return guarded(error, [&] {
    const Scalars& all = held_by(scalars);
    Output output(all.group(), sum, 1, scalar_bytes);
    output.append(Scalars(all.group(), all.sum(), {.device = "cpu"}).to_bytes(output.format()));
  });
}

warpmsm_status warpmsm_scalars_to_bytes(const warpmsm_scalars* scalars,
                                        const warpmsm_output* values, warpmsm_error* error) {
  return guarded(error, [&] {
    const Scalars& all = held_by(scalars);
    Output output(all.group(), values, all.size(), scalar_bytes);
    output.append(all.to_bytes(output.format()));
  });
}
