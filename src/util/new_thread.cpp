// In a library that dlopen loaded, as Python does this one and libstdc++, a thread's thread-local
// storage is allocated at its first use. If that fails, glibc ends the process. Throwing is such a
// use, so a thread that first met a lack of memory could not even report it.
#include <sys/mman.h>
#include <sys/resource.h>

#include <cstddef>
#include <exception>
#include <future>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "util/thread_pool.hpp"

namespace warpmsm::util {
namespace {

/// The storage takes a few pages. The rest is for what other threads allocate at the same moment.
constexpr std::size_t kRoomBytes = 1 << 20;

struct Unmap {
  void operator()(void* room) const { munmap(room, kRoomBytes); }
};
using Room = std::unique_ptr<void, Unmap>;

Room reserve_room() {
  void* const room =
      mmap(nullptr, kRoomBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return Room(room != MAP_FAILED ? room : nullptr);
}

/// Each library's storage is one block, so this one store allocates both ours and libstdc++'s.
void allocate_thread_storage() {
  [[maybe_unused]] thread_local volatile int exceptions = 0;
  exceptions = std::uncaught_exceptions();
}

/// The thread that loads the library gets its storage now, while there is memory.
[[gnu::constructor]] void allocate_storage_of_loading_thread() { allocate_thread_storage(); }

bool is_capped(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

bool try_start_thread(std::function<void()> work) try {
  Room room = reserve_room();
  if (!room) return false;
  std::promise<void> has_storage;
  const std::future<void> ready = has_storage.get_future();
  std::thread([room = std::move(room), has_storage = std::move(has_storage),
               work = std::move(work)]() mutable {
    room.reset();
    allocate_thread_storage();
    has_storage.set_value();
    work();
  }).detach();
  // Under a cap the caller could use up the room first. Without one, waiting would only cost time.
  if (is_capped(RLIMIT_AS) || is_capped(RLIMIT_DATA)) ready.wait();
  return true;
} catch (const std::system_error&) {
  return false;
}

}  // namespace warpmsm::util
