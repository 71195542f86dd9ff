// Describes the tensor in a DLPack capsule. NumPy does that for host memory, but not for a GPU's.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace warpmsm::python {

/// The layout that DLPack's ABI fixes for a tensor.
struct Tensor {
  std::uintptr_t data;
  std::int32_t device[2];
  std::int32_t dimensions;
  std::uint8_t type_code;
  std::uint8_t bits;
  std::uint16_t lanes;
  const std::int64_t* shape;
  const std::int64_t* strides;  // In items. Null for a contiguous tensor.
  std::uint64_t byte_offset;
};

/// What holds a tensor from DLPack 1.0 on. Before that, the capsule pointed at the tensor itself.
struct VersionedTensor {
  std::uint32_t major_version;
  std::uint32_t minor_version;
  void* owner_and_deleter[2];
  std::uint64_t flags;
  Tensor tensor;
};

/// The address, shape, strides, type code and bits of an item. The capsule stays the owner.
inline pybind11::tuple describe_dlpack(const pybind11::capsule& capsule) {
  const std::string_view name = capsule.name() != nullptr ? capsule.name() : "";
  const bool versioned = name == "dltensor_versioned";
  if (versioned ? capsule.get_pointer<VersionedTensor>()->major_version != 1 : name != "dltensor") {
    throw pybind11::value_error("the array gave no unused DLPack capsule of version 0 or 1");
  }
  const Tensor& t =
      versioned ? capsule.get_pointer<VersionedTensor>()->tensor : *capsule.get_pointer<Tensor>();
  const auto listed = [&](const std::int64_t* values) {
    return std::vector(values, values == nullptr ? nullptr : values + t.dimensions);
  };
  return pybind11::make_tuple(t.data + t.byte_offset, listed(t.shape), listed(t.strides),
                              t.lanes == 1 ? t.type_code : -1, t.bits);
}

}  // namespace warpmsm::python
