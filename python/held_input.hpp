// The library's views of memory, with the Python objects that keep it in place while the GIL is
// released.
#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gil_released.hpp"
#include "warpmsm/warpmsm.hpp"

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

  std::optional<Bytes> any_scalars() const {
    return scalars ? std::optional(scalars->bytes) : std::nullopt;
  }
  Bytes scalar_bytes() const { return any_scalars().value_or(Bytes()); }

  Point msm(const Bases& bases, std::string_view format) const {
    if (indices) return bases.msm_indexed(any_scalars(), {indices->bytes, index_format}, format);
    return bases.msm(scalar_bytes(), offset, format);
  }

  Future submit(const Bases& bases, void* stream, std::string_view format) const {
    if (!indices) return bases.submit(scalar_bytes(), stream, offset, format);
    return bases.submit_indexed(any_scalars(), {indices->bytes, index_format}, stream, format);
  }
};

/// The rows must all be of one kind.
inline std::vector<Point> msm_batch(const Bases& bases, const std::vector<const HeldRow*>& rows,
                                    std::string_view format) {
  std::vector<Bytes> scalars;
  std::vector<std::size_t> offsets;
  std::vector<Indices> indices;
  for (const HeldRow* row : rows) {
    if (row->scalars) scalars.push_back(row->scalars->bytes);
    if (row->indices) indices.emplace_back(row->indices->bytes, row->index_format);
    offsets.push_back(row->offset);
  }
  return indices.empty() ? bases.msm_batch(scalars, offsets, format)
                         : bases.msm_batch_indexed(scalars, indices, format);
}

/// A future with its row, which it lets go of only once the work is over.
class HeldFuture {
 public:
  HeldFuture(const Bases& bases, HeldRow row, std::uintptr_t stream, std::string_view format)
      : row_(std::move(row)) {
    const GilReleased released;
    future_.reset(new Future(row_.submit(bases, pointer_at(stream), format)));
  }

  Point result() const { return future_->result(); }
  bool done() const { return future_->done(); }

 private:
  HeldRow row_;
  FreedWithoutGil<Future> future_;  // It goes before the row.
};

}  // namespace warpmsm::python
