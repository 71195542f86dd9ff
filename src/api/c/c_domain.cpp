// The C functions on domains.
#include <algorithm>

#include "api/c/c_arguments.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

struct warpmsm_domain {  // NOLINT(readability-identifier-naming)
  Domain domain;
  Options options;
};

namespace {

const Domain& domain_in(const warpmsm_domain* handle) {
  return required(handle, "the domain")->domain;
}

warpmsm_status transform(decltype(&Domain::ntt) direction, const warpmsm_domain* handle,
                         const warpmsm_input* input, const warpmsm_ntt_options* options,
                         warpmsm_scalars** results, warpmsm_error* error) {
  return give_scalars(results, error, [&] {
    const Domain& domain = domain_in(handle);
    const Input given = scalars_from(domain.group(), input);
    NttOptions settings = options_from(domain.group(), options);
    settings.scalar_format = given.format;
    return (domain.*direction)(given.bytes, settings);
  });
}

warpmsm_status transform_in_place(decltype(&Domain::ntt_in_place) direction,
                                  const warpmsm_domain* handle, const warpmsm_values* values,
                                  const warpmsm_ntt_options* options, warpmsm_error* error) {
  return guarded(error, [&] {
    const Domain& domain = domain_in(handle);
    (domain.*direction)(values_from(values), options_from(domain.group(), options));
  });
}

warpmsm_status transform_points(decltype(&Domain::ntt_points) direction,
                                const warpmsm_domain* handle, const warpmsm_input* points,
                                const warpmsm_ntt_options* options, const warpmsm_output* results,
                                warpmsm_error* error) {
  return guarded(error, [&] {
    const Domain& domain = domain_in(handle);
    const Input given = points_from(domain.group(), points);
    // A short row is padded.
    Output output(domain.group(), results,
                  points->count == 0 ? 0 : std::max(points->count, domain.size()));
    NttOptions settings = options_from(domain.group(), options);
    settings.validate = handle->options.validate;
    settings.progress = handle->options.progress;
    const PointSet input(domain.group(), given.bytes, given.format);
    output.append((domain.*direction)(input, settings).to_bytes(output.format()));
  });
}

}  // namespace

warpmsm_status warpmsm_domain_new(const char* group, size_t size, const warpmsm_input* generator,
                                  const warpmsm_input* root, const warpmsm_options* options,
                                  warpmsm_domain** domain, warpmsm_error* error) {
  return guarded(error, [&] {
    *required(domain, "the place for the domain") = nullptr;
    required(group, "the group");
    const Options settings = options_from(options);
    const DomainOptions asked{constant_from(group, generator, "the generator"),
                              constant_from(group, root, "the root"), settings.device,
                              settings.threads};
    *domain = new warpmsm_domain{Domain(group, size, asked), settings};
  });
}

void warpmsm_domain_free(warpmsm_domain* domain) { delete domain; }

const char* warpmsm_domain_device(const warpmsm_domain* domain) {
  return domain != nullptr ? domain->domain.device().c_str() : nullptr;
}

warpmsm_status warpmsm_domain_elements(const warpmsm_domain* domain, warpmsm_scalars** powers,
                                       warpmsm_error* error) {
  return give_scalars(powers, error, [&] { return domain_in(domain).elements(); });
}

warpmsm_status warpmsm_ntt(const warpmsm_domain* domain, const warpmsm_input* coefficients,
                           const warpmsm_ntt_options* options, warpmsm_scalars** values,
                           warpmsm_error* error) {
  return transform(&Domain::ntt, domain, coefficients, options, values, error);
}

warpmsm_status warpmsm_intt(const warpmsm_domain* domain, const warpmsm_input* values,
                            const warpmsm_ntt_options* options, warpmsm_scalars** coefficients,
                            warpmsm_error* error) {
  return transform(&Domain::intt, domain, values, options, coefficients, error);
}

warpmsm_status warpmsm_ntt_in_place(const warpmsm_domain* domain, const warpmsm_values* values,
                                    const warpmsm_ntt_options* options, warpmsm_error* error) {
  return transform_in_place(&Domain::ntt_in_place, domain, values, options, error);
}

warpmsm_status warpmsm_intt_in_place(const warpmsm_domain* domain, const warpmsm_values* values,
                                     const warpmsm_ntt_options* options, warpmsm_error* error) {
  return transform_in_place(&Domain::intt_in_place, domain, values, options, error);
}

warpmsm_status warpmsm_ntt_points(const warpmsm_domain* domain, const warpmsm_input* points,
                                  const warpmsm_ntt_options* options, const warpmsm_output* results,
                                  warpmsm_error* error) {
  return transform_points(&Domain::ntt_points, domain, points, options, results, error);
}

warpmsm_status warpmsm_intt_points(const warpmsm_domain* domain, const warpmsm_input* points,
                                   const warpmsm_ntt_options* options,
                                   const warpmsm_output* results, warpmsm_error* error) {
  return transform_points(&Domain::intt_points, domain, points, options, results, error);
}
