// The C functions that need no handle.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "api/c/c_arguments.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

namespace {

/// One of the names that `list` gives, kept for as long as the process runs.
const char* lasting_name(std::vector<std::string> (*list)(), std::size_t index) {
  const char* name = nullptr;
  guarded(nullptr, [&] {
    const std::vector<std::string> names = list();
    if (index < names.size()) name = lasting(names[index]);
  });
  return name;
}

}  // namespace

const char* warpmsm_version() {
  return lasting_name([] { return std::vector(1, version()); }, 0);
}
const char* warpmsm_group(size_t index) { return lasting_name(groups, index); }
const char* warpmsm_device(size_t index) { return lasting_name(devices, index); }
const char* warpmsm_warning(size_t index) { return lasting_name(warnings, index); }

warpmsm_status warpmsm_tune(const char* group, size_t max_terms, const warpmsm_options* options,
                            char* chosen, size_t chosen_bytes, warpmsm_error* error) {
  return guarded(error, [&] {
    const auto names = group != nullptr ? std::vector<std::string>{group} : groups();
    const Options settings = options_from(options);
    std::string text;
    for (const auto& [name, tuning] :
         max_terms != 0 ? tune(names, settings, max_terms) : tune(names, settings)) {
      text += name;
      for (const auto& [constant, value] : tuning) text += util::concat(' ', constant, '=', value);
      text += '\n';
    }
    if (chosen != nullptr) std::snprintf(chosen, chosen_bytes, "%s", text.c_str());
  });
}

warpmsm_status warpmsm_point_bytes(const char* group, const char* format, size_t* bytes,
                                   warpmsm_error* error) {
  return guarded(error, [&] {
    *required(bytes, "bytes") =
        point_bytes(required(group, "the group"), format != nullptr ? format : "raw");
  });
}

warpmsm_status warpmsm_generator(const char* group, const warpmsm_output* point,
                                 warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(required(group, "the group"), point);
    output.append(Point::generator(group));
  });
}

warpmsm_status warpmsm_order(const char* group, void* order, size_t bytes, warpmsm_error* error) {
  return guarded(error, [&] {
    const std::vector<std::uint8_t> value = warpmsm::order(required(group, "the group"));
    if (bytes < value.size()) util::refuse("the order needs ", value.size(), " bytes, not ", bytes);
    auto* const first = static_cast<std::uint8_t*>(required(order, "the place for the order"));
    std::fill(std::ranges::copy(value, first).out, first + bytes, 0);
  });
}

warpmsm_status warpmsm_memory_needed(const char* group, size_t terms,
                                     const warpmsm_options* options, size_t* bytes,
                                     warpmsm_error* error) {
  return guarded(error, [&] {
    *required(bytes, "bytes") =
        memory_needed(required(group, "the group"), terms, options_from(options));
  });
}

warpmsm_status warpmsm_release_memory(warpmsm_error* error) {
  return guarded(error, release_memory);
}

warpmsm_status warpmsm_msm(const char* group, const warpmsm_input* points,
                           const warpmsm_input* scalars, const warpmsm_options* options,
                           const warpmsm_output* sum, warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(required(group, "the group"), sum);
    const Input point_input = points_from(group, points);
    const Input scalar_input = scalars_from(group, scalars);
    Options settings = options_from(options);
    settings.point_format = point_input.format;
    settings.scalar_format = scalar_input.format;
    output.append(msm(group, point_input.bytes, scalar_input.bytes, settings));
  });
}

warpmsm_status warpmsm_mul(const char* group, const warpmsm_input* points,
                           const warpmsm_input* scalars, const warpmsm_options* options,
                           const warpmsm_output* products, warpmsm_error* error) {
  return warpmsm_mul_plus(group, points, scalars, nullptr, options, products, error);
}

warpmsm_status warpmsm_mul_plus(const char* group, const warpmsm_input* points,
                                const warpmsm_input* scalars, const warpmsm_input* plus,
                                const warpmsm_options* options, const warpmsm_output* products,
                                warpmsm_error* error) {
  return guarded(error, [&] {
    const Input point_input = points_from(required(group, "the group"), points);
    const Input scalar_input = scalars_from(group, scalars);
    Options settings = options_from(options);
    settings.point_format = point_input.format;
    settings.scalar_format = scalar_input.format;
    if (plus != nullptr) {
      const Input addends = util::refusing_at([&] { return points_from(group, plus); }, "plus");
      settings.plus = addends.bytes;
      settings.plus_format = addends.format;
    }

    const Output output(group, products, 0);  // mul_into checks the room.
    mul_into(output.next(), output.bytes(), output.format(), group, point_input.bytes,
             scalar_input.bytes, settings);
  });
}

warpmsm_status warpmsm_add(const char* group, const warpmsm_input* points,
                           const warpmsm_output* sum, warpmsm_error* error) {
  return guarded(error, [&] {
    Output output(required(group, "the group"), sum);
    const Input input = points_from(group, points);
    // A plain sum is right for any points of the curve.
    const Bases bases(group, input.bytes,
                      {.point_format = input.format, .device = "cpu", .validate = "on_curve"});
    output.append(bases.msm(std::vector<std::uint8_t>(bases.size(), 1), 0, "uint8"));
  });
}
