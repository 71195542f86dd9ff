// A GPU's memory is on the heap, with each allocation's exact size, so that ASan sees its bounds.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

#include "cuda_language.hpp"
#include "devices.hpp"
#include "profile.hpp"
#include "streams.hpp"

namespace harness {
namespace {

struct Region {
  std::size_t bytes;
  cudaMemoryType type;
  int ordinal;
};

/// Device memory and pinned memory, by the address of the first byte.
auto& regions = *new std::map<const std::byte*, Region>;

/// The region from `address` on. Pageable memory has no end.
Region region_at(const void* address) {
  const auto* byte = static_cast<const std::byte*>(address);
  if (const auto above = regions.upper_bound(byte); above != regions.begin()) {
    const auto& [start, region] = *std::prev(above);
    const auto offset = static_cast<std::size_t>(byte - start);
    if (offset < region.bytes) return {region.bytes - offset, region.type, region.ordinal};
  }
  return {SIZE_MAX, cudaMemoryTypeUnregistered, -1};
}

cudaError_t allocate(void** memory, std::size_t bytes, cudaMemoryType type) {
  constexpr std::size_t kAlignment = 256;
  if (posix_memalign(memory, kAlignment, bytes) != 0) return report(cudaErrorMemoryAllocation);
  std::memset(*memory, 0xa5, bytes);  // Fresh memory is not zero on a GPU either.
  regions[static_cast<std::byte*>(*memory)] = {bytes, type, current_ordinal()};
  return cudaSuccess;
}

/// As in CUDA, this waits for the device.
cudaError_t forget(void* memory, cudaMemoryType type) {
  const auto lock = lock_runtime();
  const auto found = regions.find(static_cast<std::byte*>(memory));
  if (found == regions.end() || found->second.type != type) fail("a call frees unknown memory");
  const Region region = regions.extract(found).mapped();
  if (type == cudaMemoryTypeDevice) devices()[region.ordinal].used_bytes -= region.bytes;
  return finish_device(region.ordinal);
}

cudaError_t release(void* memory, cudaMemoryType type) {
  const cudaError_t status = memory != nullptr ? forget(memory, type) : cudaSuccess;
  std::free(memory);
  return status;
}

/// This runs after the library's own destructors, since the library depends on this one.
[[gnu::destructor]] void account_for_memory() {
  bool has_leaked = false;
  for (std::size_t ordinal = 0; ordinal < devices().size(); ++ordinal) {
    const Device& device = devices()[ordinal];
    const bool leaks = device.used_bytes != 0 && setting("FAIL_ON_LEAK") != 0;
    if (leaks || setting("REPORT_MEMORY") != 0) {
      std::fprintf(stderr, "harness: device %zu had a peak %zu bytes, and leaked %zu\n", ordinal,
                   device.peak_bytes, device.used_bytes);
    }
    has_leaked = has_leaked || leaks;
  }
  if (has_leaked) _exit(1);
}

}  // namespace
}  // namespace harness

using namespace harness;

cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  const auto lock = lock_runtime();
  Device& device = current_device();
  static std::uint64_t allocations = 0;
  if (++allocations == setting("FAIL_MALLOC") || bytes > device.memory_bytes - device.used_bytes) {
    return report(cudaErrorMemoryAllocation);
  }
  const cudaError_t status = allocate(memory, bytes, cudaMemoryTypeDevice);
  if (status == cudaSuccess) device.used_bytes += bytes;
  device.peak_bytes = std::max(device.peak_bytes, device.used_bytes);
  return status;
}

cudaError_t cudaMallocHost(void** memory, std::size_t bytes) {
  const auto lock = lock_runtime();
  return allocate(memory, bytes, cudaMemoryTypeHost);
}

cudaError_t cudaFree(void* memory) { return release(memory, cudaMemoryTypeDevice); }
cudaError_t cudaFreeHost(void* memory) { return release(memory, cudaMemoryTypeHost); }

cudaError_t cudaHostRegister(void* memory, std::size_t bytes, unsigned /*flags*/) {
  const auto lock = lock_runtime();
  regions[static_cast<std::byte*>(memory)] = {bytes, cudaMemoryTypeHost, current_ordinal()};
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* memory) { return forget(memory, cudaMemoryTypeHost); }

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  const auto lock = lock_runtime();
  *total = current_device().memory_bytes;
  *free = *total - current_device().used_bytes;
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
  const auto lock = lock_runtime();
  const Region region = region_at(address);
  *attributes = {region.type, region.ordinal};
  return cudaSuccess;
}

/// Pageable memory is read or written before the call returns, and any other in its stream's turn.
cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  if (width == 0 || height == 0) return cudaSuccess;
  const auto lock = lock_runtime();
  const Region target = region_at(to);
  const Region source = region_at(from);
  const std::size_t source_bytes = (height - 1) * from_pitch + width;
  if ((height - 1) * to_pitch + width > target.bytes || source_bytes > source.bytes ||
      (kind == cudaMemcpyHostToDevice && target.type != cudaMemoryTypeDevice)) {
    return report(cudaErrorInvalidValue);
  }

  if (target.type == cudaMemoryTypeDevice && source.type != cudaMemoryTypeDevice) {
    count_upload(width * height);
  } else if (source.type == cudaMemoryTypeDevice && target.type != cudaMemoryTypeDevice) {
    count_download(width * height);
  }
  const auto* first = static_cast<const std::byte*>(from);
  const bool is_staged = source.type == cudaMemoryTypeUnregistered;
  std::vector staged(first, is_staged ? first + source_bytes : first);
  const cudaError_t status = enqueue(stream, [=, copy = std::move(staged)] {
    for (std::size_t row = 0; row < height; ++row) {
      std::memcpy(static_cast<std::byte*>(to) + row * to_pitch,
                  (is_staged ? copy.data() : first) + row * from_pitch, width);
    }
  });
  return target.type == cudaMemoryTypeUnregistered ? finish(stream) : status;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return cudaMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  const cudaError_t status = cudaMemcpyAsync(to, from, bytes, kind, cudaStreamLegacy);
  return status != cudaSuccess ? status : cudaStreamSynchronize(cudaStreamLegacy);
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t bytes, cudaStream_t stream) {
  if (bytes == 0) return cudaSuccess;
  const auto lock = lock_runtime();
  const Region target = region_at(to);
  if (target.type != cudaMemoryTypeDevice || bytes > target.bytes) {
    return report(cudaErrorInvalidValue);
  }
  return enqueue(stream, [=] { std::memset(to, value, bytes); });
}
