// The library's views of memory, with the Python objects that keep it in place while the GIL is
// released.
#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gil_released.hpp"
#include "warpmsm/interop.hpp"

namespace warpmsm::python {

inline void* pointer_at(std::uintptr_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

struct HeldBytes {
  HeldBytes(pybind11::object holder, Bytes held) : owner(std::move(holder)), bytes(held) {}

  /// `size` counts bytes, or with a stride, elements.
  HeldBytes(pybind11::object holder, std::uintptr_t address, std::size_t size,
            std::optional<std::size_t> stride, bool on_gpu)
      : owner(std::move(holder)), spacing(stride) {
    const void* data = pointer_at(address);
    bytes = stride ? Bytes::strided(data, size, *stride) : Bytes(data, size);
    if (on_gpu) bytes = bytes.on_gpu();
  }

  std::size_t count(std::size_t bytes_each) const {
    return bytes.size() / spacing.value_or(bytes_each);
  }

  /// Some of its `all` elements, which must be on the host.
  Bytes part(std::size_t first, std::size_t count, std::size_t all) const {
    if (count == 0) return {};
    const std::size_t stride = bytes.size() / all;
    return Bytes::strided(bytes.data() + first * stride, count, stride);
  }

  pybind11::object owner;
  std::optional<std::size_t> spacing;
  Bytes bytes;
};

/// One MSM on some bases. It has scalars, indices, or both.
struct HeldRow {
  std::optional<HeldBytes> scalars;
  std::size_t offset;
  std::optional<HeldBytes> indices;
  std::string index_format;

  interop::Terms terms() const {
    return {scalars ? std::optional(scalars->bytes) : std::nullopt, offset,
            indices ? std::optional(Indices(indices->bytes, index_format)) : std::nullopt};
  }

  /// The rows that lie end to end in this one. `offsets` is empty, or has one for each.
  std::vector<interop::Terms> cut(const std::vector<std::size_t>& lengths,
                                  const std::vector<std::size_t>& offsets) const {
    const std::size_t all = std::reduce(lengths.begin(), lengths.end());
    std::vector<interop::Terms> rows(lengths.size());
    for (std::size_t i = 0, first = 0; i < rows.size(); first += lengths[i++]) {
      if (scalars) rows[i].scalars = scalars->part(first, lengths[i], all);
      if (indices) rows[i].indices = Indices(indices->part(first, lengths[i], all), index_format);
      if (!offsets.empty()) rows[i].offset = offsets.at(i);
    }
    return rows;
  }
};

/// A future with its row, which it lets go of only once the work is over.
class HeldFuture {
 public:
  HeldFuture(const Bases& bases, HeldRow row, std::uintptr_t stream, std::string_view format)
      : row_(std::move(row)) {
    const GilReleased released;
    future_.reset(new Future(interop::submit(bases, row_.terms(), pointer_at(stream), format)));
  }

  Point result() const { return future_->result(); }
  bool done() const { return future_->done(); }

 private:
  HeldRow row_;
  FreedWithoutGil<Future> future_;  // It goes before the row.
};

}  // namespace warpmsm::python
