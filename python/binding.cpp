// The public C++ API as the private module warpmsm._native. The package beside it turns what users
// pass into addresses and sizes.
#include <pybind11/functional.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "dlpack_capsule.hpp"
#include "error_translation.hpp"
#include "gil_released.hpp"
#include "held_input.hpp"
#include "instances.hpp"
#include "point_object.hpp"
#include "warpmsm/interop.hpp"
#include "warpmsm/warpmsm.hpp"

namespace py = pybind11;

namespace warpmsm {
namespace {

using python::FreedWithoutGil;
using python::GilReleased;
using python::HeldBytes;
using python::HeldFuture;
using python::HeldRow;
using python::pointer_at;
using WithoutGil = py::call_guard<GilReleased>;

py::bytes to_python(const std::vector<std::uint8_t>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class Make>
py::bytes made_without_gil(const Make& make) {
  return to_python([&] {
    const GilReleased released;
    return make();
  }());
}

/// As a buffer, a set has one element a row.
template <class Set>
py::class_<Set> bind_set(py::module_& module, const char* name) {
  return py::class_<Set>(module, name, py::buffer_protocol()).def_buffer([](const Set& set) {
    const std::size_t stride = set.element_bytes();
    return py::buffer_info(const_cast<std::uint8_t*>(set.bytes().data()), {set.size(), stride},
                           {stride, std::size_t{1}}, /*readonly=*/true);
  });
}

/// `read` takes a path and `parse` a file's bytes, which the set then keeps in place.
template <class Set, class... Section>
void bind_reader(py::module_& module, const std::string& kind,
                 Set (*read)(const std::filesystem::path&, Section...),
                 Set (*parse)(Bytes, Section...)) {
  module.def(
      ("parse_" + kind).c_str(),
      [parse](const HeldBytes& file, Section... section) { return parse(file.bytes, section...); },
      WithoutGil(), py::keep_alive<0, 1>());
  module.def(("read_" + kind).c_str(), read, WithoutGil());
}

void bind_io(py::module_& module) {
  bind_set<PointSet>(module, "PointSet")
      .def("group", &PointSet::group)
      .def("format", &PointSet::format);
  bind_set<ScalarSet>(module, "ScalarSet").def("order", [](const ScalarSet& set) {
    return to_python(set.order());
  });
  module.def("recode_points", [](std::string_view group, const HeldBytes& points,
                                 std::string_view from, std::string_view to) {
    return made_without_gil([&] { return PointSet(group, points.bytes, from).to_bytes(to); });
  });
  bind_reader(module, "kzg_setup", io::read_kzg_setup, io::parse_kzg_setup);
  bind_reader(module, "ptau", io::read_ptau, io::parse_ptau);
  bind_reader(module, "zkey", io::read_zkey, io::parse_zkey);
  bind_reader(module, "halo2_params", io::read_halo2_params, io::parse_halo2_params);
  bind_reader(module, "wtns", io::read_wtns, io::parse_wtns);
  module.def(
      "check_file_start",
      [](std::string_view kind, const HeldBytes& start) {
        interop::check_file_start(kind, start.bytes);
      },
      WithoutGil());
}

void bind_arguments(py::module_& module) {
  py::class_<HeldBytes>(module, "Input")
      .def_static("__new__",
                  [](py::handle /*type*/, py::object owner, std::uintptr_t address,
                     std::size_t size, std::optional<std::size_t> stride, bool on_gpu) {
                    return HeldBytes(std::move(owner), address, size, stride, on_gpu);
                  })
      .def("count", &HeldBytes::count)
      .def("of_known_members", [](HeldBytes points) {
        points.bytes = points.bytes.of_known_members();
        return points;
      });
  py::class_<HeldRow>(module, "Row")
      .def_static("__new__",
                  [](py::handle /*type*/, std::optional<HeldBytes> scalars, std::size_t offset,
                     std::optional<HeldBytes> indices, std::string format) {
                    return HeldRow{std::move(scalars), offset, std::move(indices),
                                   std::move(format)};
                  })
      .def("__bool__",
           [](const HeldRow& row) { return row.scalars && row.scalars->bytes.size() != 0; });
  py::class_<Options>(module, "Options")
      .def_static("__new__",
                  [](py::handle /*type*/) { return Options{.progress = GilReleased::report}; })
      .def_readwrite("point_format", &Options::point_format)
      .def_readwrite("plus_format", &Options::plus_format)
      .def_readwrite("scalar_format", &Options::scalar_format)
      .def_readwrite("device", &Options::device)
      .def_readwrite("validate", &Options::validate)
      .def_readwrite("threads", &Options::threads)
      .def_readwrite("window", &Options::window)
      .def_readwrite("precompute", &Options::precompute)
      .def_readwrite("row_length", &Options::row_length)
      .def_readwrite("memory_limit", &Options::memory_limit)
      .def_readwrite("method", &Options::method)
      .def_readwrite("canonical", &Options::canonical);
  module.def("address_of",
             [](const py::array& array) { return reinterpret_cast<std::uintptr_t>(array.data()); });
  module.def("input_of_bytes", [](const py::bytes& data) {
    const std::string_view held = data;
    return HeldBytes(data, Bytes(held.data(), held.size()));
  });
  module.def("describe_dlpack", &python::describe_dlpack);
  module.def("with_current_gpu", &interop::with_current_gpu);
  module.def(
      "order_streams",
      [](std::uintptr_t address, std::uintptr_t waiter, std::uintptr_t producer) {
        interop::order_streams(pointer_at(address), pointer_at(waiter), pointer_at(producer));
      },
      WithoutGil());
}

void bind_msm(py::module_& module) {
  module.def("msm", [](std::string_view group, const HeldBytes& points, const HeldBytes& scalars,
                       const Options& options, py::handle progress) {
    const GilReleased released(progress);
    return msm(group, points.bytes, scalars.bytes, options);
  });
  module.def("mul", [](std::string_view group, const HeldBytes& points, const HeldBytes& scalars,
                       const HeldBytes* plus, Options options, std::string_view format,
                       py::handle progress) {
    if (plus != nullptr) options.plus = plus->bytes;
    // NumPy's allocator leaves it uncleared, and asks for huge pages.
    py::array_t<std::uint8_t> products(
        {count_products(group, points.bytes, scalars.bytes, options), point_bytes(group, format)});
    std::uint8_t* const encoded = products.mutable_data();
    const std::size_t bytes = products.nbytes();
    {
      const GilReleased released(progress);
      mul_into(encoded, bytes, format, group, points.bytes, scalars.bytes, options);
    }
    return products;
  });
  module.def("memory_needed", &memory_needed, WithoutGil());
  module.def("release_memory", &release_memory, WithoutGil());
  module.attr("MAX_TERMS") = kMaxTerms;
}

void bind_scalars(py::module_& module) {
  py::class_<Scalars, FreedWithoutGil<Scalars>>(module, "Scalars")
      .def_static("__new__",
                  [](py::handle /*type*/, std::string_view group, const HeldBytes& data,
                     const Options& options) {
                    const GilReleased released;
                    return Scalars(group, data.bytes, options);
                  })
      .def("group", &Scalars::group)
      .def("device", &Scalars::device)
      .def("size", &Scalars::size)
      .def("slice", &Scalars::slice)
      .def(
          "pick",
          [](const Scalars& scalars, const HeldBytes& indices, std::string format) {
            return scalars.pick({indices.bytes, std::move(format)});
          },
          WithoutGil())
      .def("add", &Scalars::operator+, WithoutGil())
      .def("subtract", py::overload_cast<const Scalars&>(&Scalars::operator-, py::const_),
           WithoutGil())
      .def("multiply", &Scalars::operator*, WithoutGil())
      .def("negative", py::overload_cast<>(&Scalars::operator-, py::const_), WithoutGil())
      .def("inverse", &Scalars::inverse, WithoutGil())
      .def("sum",
           [](const Scalars& scalars) { return made_without_gil([&] { return scalars.sum(); }); })
      .def("to_bytes",
           [](const Scalars& scalars, std::string_view format) {
             return made_without_gil([&] { return scalars.to_bytes(format); });
           })
      .def("input",
           [](const py::object& self) { return HeldBytes(self, self.cast<const Scalars&>()); });
}

FieldConstant constant_from(std::string_view bytes) { return {bytes.begin(), bytes.end()}; }

void bind_domain(py::module_& module) {
  py::class_<NttOptions>(module, "NttOptions")
      .def_static("__new__",
                  [](py::handle /*type*/, std::string_view coset, std::string input_order,
                     std::string output_order) {
                    return NttOptions{.coset = constant_from(coset),
                                      .input_order = std::move(input_order),
                                      .output_order = std::move(output_order),
                                      .progress = GilReleased::report};
                  })
      .def_readwrite("scalar_format", &NttOptions::scalar_format)
      .def_readwrite("validate", &NttOptions::validate);

  py::class_<Domain, FreedWithoutGil<Domain>>(module, "Domain")
      .def_static("__new__",
                  [](py::handle /*type*/, std::string_view group, std::size_t size,
                     std::string_view generator, std::string_view root, const Options& options) {
                    const GilReleased released;
                    return Domain(group, size,
                                  {constant_from(generator), constant_from(root), options.device,
                                   options.threads});
                  })
      .def("group", &Domain::group)
      .def("device", &Domain::device)
      .def("size", &Domain::size)
      .def("root", [](const Domain& domain) { return to_python(domain.root()); })
      .def("elements", &Domain::elements, WithoutGil())
      .def(
          "transform",
          [](const Domain& domain, bool is_inverse, const HeldBytes& values,
             const NttOptions& options) {
            return is_inverse ? domain.intt(values.bytes, options)
                              : domain.ntt(values.bytes, options);
          },
          WithoutGil())
      .def("transform_points",
           [](const Domain& domain, bool is_inverse, const HeldBytes& points,
              std::string_view format, const NttOptions& options, py::handle progress) {
             const GilReleased released(progress);
             const PointSet set(domain.group(), points.bytes, format);
             return is_inverse ? domain.intt_points(set, options) : domain.ntt_points(set, options);
           });
}

void bind_bases(py::module_& module) {
  py::class_<HeldFuture>(module, "Future")
      .def_static(
          "__new__",
          [](py::handle /*type*/, const Bases& bases, HeldRow row, std::uintptr_t stream,
             std::string_view format) { return HeldFuture(bases, std::move(row), stream, format); })
      .def("done", &HeldFuture::done, WithoutGil())
      .def("result", &HeldFuture::result, WithoutGil());

  py::class_<Bases, FreedWithoutGil<Bases>>(module, "Bases")
      .def_static("__new__",
                  [](py::handle /*type*/, std::string_view group, const HeldBytes& points,
                     const Options& options, py::handle progress) {
                    const GilReleased released(progress);
                    return Bases(group, points.bytes, options);
                  })
      .def(
          "msm",
          [](const Bases& bases, const HeldRow& row, std::string_view format, py::handle progress) {
            const GilReleased released(progress);
            return interop::msm(bases, row.terms(), format);
          })
      .def("msm_batch",
           [](const Bases& bases, const std::vector<const HeldRow*>& rows, std::string_view format,
              py::handle progress) {
             const GilReleased released(progress);
             std::vector<interop::Terms> terms(rows.size());
             std::ranges::transform(rows, terms.begin(), &HeldRow::terms);
             return interop::msm_batch(bases, terms, format);
           })
      .def("msm_batch_joined",
           [](const Bases& bases, const HeldRow& joined, const std::vector<std::size_t>& lengths,
              const std::vector<std::size_t>& offsets, std::string_view format,
              py::handle progress) {
             const GilReleased released(progress);
             return interop::msm_batch(bases, joined.cut(lengths, offsets), format);
           })
      .def("save",
           [](const Bases& bases, const std::filesystem::path& path, py::handle progress) {
             const GilReleased released(progress);
             bases.save(path);
           })
      .def_static(
          "load",
          [](const std::filesystem::path& path, const Options& options, py::handle progress) {
            const GilReleased released(progress);
            return Bases::load(path, options);
          })
      .def("close", &Bases::close, WithoutGil())
      .def("precompute", &Bases::precompute)
      .def("group", &Bases::group)
      .def("device", &Bases::device)
      .def("size", &Bases::size);
}

void bind_groth16(py::module_& module) {
  py::class_<Groth16Proof>(module, "Groth16Proof")
      .def_static(
          "__new__",
          [](py::handle /*type*/, const Point& a, const Point& b, const Point& c,
             std::string_view values) { return Groth16Proof{a, b, c, constant_from(values)}; })
      .def("parts",
           [](const Groth16Proof& proof) {
             return std::tuple(proof.a, proof.b, proof.c, to_python(proof.public_values));
           })
      .def("to_json", &Groth16Proof::to_json)
      .def("public_to_json", &Groth16Proof::public_to_json);

  py::class_<Groth16Prover, FreedWithoutGil<Groth16Prover>>(module, "Groth16Prover")
      .def_static("__new__",
                  [](py::handle /*type*/, const std::filesystem::path& zkey, const Options& options,
                     py::handle progress) {
                    const GilReleased released(progress);
                    return Groth16Prover(zkey, options);
                  })
      .def_static("parse",
                  [](const HeldBytes& zkey, const Options& options, py::handle progress) {
                    const GilReleased released(progress);
                    return Groth16Prover::parse(zkey.bytes, options);
                  })
      .def("prove",
           [](const Groth16Prover& prover, const HeldBytes& wires, std::string_view format,
              py::handle progress) {
             const GilReleased released(progress);
             return prover.prove(wires.bytes, format);
           })
      .def("close", &Groth16Prover::close, WithoutGil())
      .def("group", &Groth16Prover::group)
      .def("device", &Groth16Prover::device);
}

void bind_groups(py::module_& module) {
  module.def("groups", &groups);
  module.def("order", [](std::string_view group) { return to_python(order(group)); });
  module.def("coordinate_degree", &coordinate_degree);
  module.def("point_bytes", &point_bytes);
  module.def("scalar_bytes", &scalar_bytes);
}

void bind_machine(py::module_& module) {
  py::class_<Gpu>(module, "Gpu")
      .def_readonly("device", &Gpu::device)
      .def_readonly("model", &Gpu::model)
      .def_readonly("memory_bytes", &Gpu::memory_bytes);
  py::class_<Machine>(module, "Machine")
      .def_readonly("cuda_version", &Machine::cuda_version)
      .def_readonly("driver_cuda_version", &Machine::driver_cuda_version)
      .def_readonly("gpus", &Machine::gpus)
      .def_readonly("why_no_gpu", &Machine::why_no_gpu)
      .def_readonly("has_hidden_gpu", &Machine::has_hidden_gpu);
  py::class_<SelfTestResult>(module, "SelfTestResult")
      .def_readonly("subject", &SelfTestResult::subject)
      .def_readonly("failure", &SelfTestResult::failure)
      .def_readonly("seconds", &SelfTestResult::seconds)
      .def_readonly("race_seconds", &SelfTestResult::race_seconds);
  module.def("version", &version);
  module.def("warnings", [] {
    py::list messages;
    for (const std::string& message : warnings()) messages.append(python::printable(message));
    return messages;
  });
  module.def("devices", &devices, WithoutGil());
  module.def("describe_machine", &describe_machine, WithoutGil());
  module.def("start_gpu", &start_gpu, WithoutGil());
  module.def("self_test", &self_test, WithoutGil());
  module.def("tuning_in_force", &tuning_in_force, WithoutGil());
  module.def("tuning_path", &tuning_path);
  module.def("tune", [](const std::vector<std::string>& groups, const Options& options,
                        std::size_t max_terms, py::handle progress) {
    const GilReleased released(progress);
    return tune(groups, options, max_terms);
  });
}

/// Left to itself, pickle's protocol 0 or 1 aborts on a class of pybind11.
void refuse_pickling(const std::string& name, py::handle type) {
  const std::string message =
      "cannot pickle warpmsm's " + name + (name == "Bases" ? ": use save and load" : "");
  type.attr("__reduce__") = py::cpp_function(
      [message](py::handle /*self*/) { throw py::type_error(message); }, py::is_method(type));
}

void finish_classes(const py::module_& module) {
  for (const auto& [name, type] : module.attr("__dict__").cast<py::dict>()) {
    if (!py::isinstance<py::type>(type) || PyExceptionClass_Check(type.ptr())) continue;
    refuse_pickling(name.cast<std::string>(), type);
    python::report_lack_of_memory(type);
  }
}

}  // namespace
}  // namespace warpmsm

PYBIND11_MODULE(_native, module) {
  const py::object device_error =
      py::register_local_exception<warpmsm::DeviceError>(module, "DeviceError", PyExc_RuntimeError);
  device_error.attr("__module__") = "warpmsm";
  device_error.attr("__doc__") =
      "A GPU that was asked for cannot be used, failed, or computed wrongly.";
  py::register_local_exception_translator(warpmsm::python::translate_error);

  warpmsm::bind_arguments(module);
  warpmsm::python::bind_point(module);
  warpmsm::bind_io(module);
  warpmsm::bind_msm(module);
  warpmsm::bind_scalars(module);
  warpmsm::bind_domain(module);
  warpmsm::bind_bases(module);
  warpmsm::bind_groth16(module);
  warpmsm::bind_groups(module);
  warpmsm::bind_machine(module);
  warpmsm::finish_classes(module);
}
