#include "util/huge_pages.hpp"

#include <sys/mman.h>

namespace warpmsm::util {

void prefer_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kPageBytes = std::size_t{2} << 20;
  if (std::align(kPageBytes, kPageBytes, memory, bytes) == nullptr) return;
  madvise(memory, bytes - bytes % kPageBytes, MADV_HUGEPAGE);
}

}  // namespace warpmsm::util
