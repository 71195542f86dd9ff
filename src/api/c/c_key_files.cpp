// The C functions that read files.
#include <variant>

#include "api/c/c_arguments.hpp"
#include "api/input/witness_field.hpp"

using namespace warpmsm;
using namespace warpmsm::api::c;

struct warpmsm_set {  // NOLINT(readability-identifier-naming)
  explicit warpmsm_set(const PointSet& points) : warpmsm_set(points, lasting(points.format())) {
    group = std::get<PointSet>(elements).group().c_str();
  }

  explicit warpmsm_set(const ScalarSet& scalars)
      : warpmsm_set(scalars,
                    lasting(util::concat(kWitnessFormat, api::field_name(scalars.order())))) {}

  template <class Set>
  warpmsm_set(const Set& set, const char* format)
      : elements(set),
        input{sizeof input, set.bytes().data(), set.size(), set.element_bytes(), format, 0} {}

  std::variant<PointSet, ScalarSet> elements;
  warpmsm_input input;
  const char* group = nullptr;
};

namespace {

const char* source_of(const char* path) { return required(path, "the path"); }
Bytes source_of(Bytes file) { return file; }

template <class Read, class Source, class... Section>
warpmsm_status read_set(warpmsm_set** set, warpmsm_error* error, Read read, Source source,
                        Section... section) {
  return guarded(error, [&] {
    *required(set, "the place for the set") = nullptr;
    *set = new warpmsm_set(read(source_of(source), section...));
  });
}

const char* or_else(const char* section, const char* first) {
  return section != nullptr ? section : first;
}

}  // namespace

warpmsm_status warpmsm_read_ptau(const char* path, const char* section, warpmsm_set** set,
                                 warpmsm_error* error) {
  return read_set(set, error, io::read_ptau, path, or_else(section, "tau_g1"));
}

warpmsm_status warpmsm_parse_ptau(const void* file, size_t bytes, const char* section,
                                  warpmsm_set** set, warpmsm_error* error) {
  return read_set(set, error, io::parse_ptau, Bytes(file, bytes), or_else(section, "tau_g1"));
}

warpmsm_status warpmsm_read_zkey(const char* path, const char* section, warpmsm_set** set,
                                 warpmsm_error* error) {
  return read_set(set, error, io::read_zkey, path, or_else(section, "a"));
}

warpmsm_status warpmsm_parse_zkey(const void* file, size_t bytes, const char* section,
                                  warpmsm_set** set, warpmsm_error* error) {
  return read_set(set, error, io::parse_zkey, Bytes(file, bytes), or_else(section, "a"));
}

warpmsm_status warpmsm_read_halo2_params(const char* path, const char* section, warpmsm_set** set,
                                         warpmsm_error* error) {
  return read_set(set, error, io::read_halo2_params, path, or_else(section, "g"));
}

warpmsm_status warpmsm_parse_halo2_params(const void* file, size_t bytes, const char* section,
                                          warpmsm_set** set, warpmsm_error* error) {
  return read_set(set, error, io::parse_halo2_params, Bytes(file, bytes), or_else(section, "g"));
}

warpmsm_status warpmsm_read_kzg_setup(const char* path, const char* section, warpmsm_set** set,
                                      warpmsm_error* error) {
  return read_set(set, error, io::read_kzg_setup, path, or_else(section, "g1_lagrange"));
}

warpmsm_status warpmsm_parse_kzg_setup(const void* file, size_t bytes, const char* section,
                                       warpmsm_set** set, warpmsm_error* error) {
  return read_set(set, error, io::parse_kzg_setup, Bytes(file, bytes),
                  or_else(section, "g1_lagrange"));
}

warpmsm_status warpmsm_read_wtns(const char* path, warpmsm_set** set, warpmsm_error* error) {
  return read_set(set, error, io::read_wtns, path);
}

warpmsm_status warpmsm_parse_wtns(const void* file, size_t bytes, warpmsm_set** set,
                                  warpmsm_error* error) {
  return read_set(set, error, io::parse_wtns, Bytes(file, bytes));
}

void warpmsm_set_free(warpmsm_set* set) { delete set; }

const warpmsm_input* warpmsm_set_input(const warpmsm_set* set) {
  return set != nullptr ? &set->input : nullptr;
}

const char* warpmsm_set_group(const warpmsm_set* set) {
  return set != nullptr ? set->group : nullptr;
}
