// A shuffle is 32 switches, and swapcontext makes a system call for each. So a context only starts
// a fiber, and the compiler's own setjmp and longjmp do the rest.
#include "fiber.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <utility>

#include "cuda_language.hpp"

// These are null without ASan, which must be told of each change of stack.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* stack,
                                                  std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** last_stack,
                                                   std::size_t* last_bytes);
}

namespace harness {
namespace {

constexpr std::size_t kStackBytes = 256 << 10;
constexpr std::size_t kGuardBytes = 64 << 10;

Fiber* leaving = nullptr;
Fiber* entering = nullptr;

}  // namespace

Fiber::Fiber(void (*work)()) : unstarted_work_(work) {
  // The tops of the stacks are staggered, or they would all compete for the same sets of the cache.
  static std::size_t stagger = 0;
  stagger = (stagger + 17 * 64) % 8192;
  void* const memory = mmap(nullptr, kGuardBytes + kStackBytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, kGuardBytes, PROT_NONE) != 0) {
    fail("there is no memory for a thread's stack");
  }
  stack_ = static_cast<std::byte*>(memory) + kGuardBytes;
  stack_bytes_ = kStackBytes - stagger;
}

// ASan would take each jump for an exception, and forget the bounds of every variable on the stack.
[[gnu::no_sanitize_address]] void Fiber::switch_to(Fiber& next) {
  void* fake_stack = nullptr;
  leaving = this;
  entering = &next;
  if (__sanitizer_start_switch_fiber != nullptr) {
    __sanitizer_start_switch_fiber(&fake_stack, next.stack_, next.stack_bytes_);
  }
  if (__builtin_setjmp(place_) == 0) next.resume();
  note_arrival(fake_stack);
}

// The jump may not be in the function that it returns to.
[[gnu::no_sanitize_address, gnu::noinline]] void Fiber::resume() {
  if (unstarted_work_ == nullptr) __builtin_longjmp(place_, 1);
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = const_cast<void*>(stack_);
  context.uc_stack.ss_size = stack_bytes_;
  context.uc_link = nullptr;
  makecontext(&context, begin, 0);
  setcontext(&context);
  fail("a fiber could not start");
}

void Fiber::begin() {
  note_arrival(nullptr);
  std::exchange(entering->unstarted_work_, nullptr)();
  fail("a fiber's work returned");
}

void Fiber::note_arrival(void* fake_stack) {
  if (__sanitizer_finish_switch_fiber != nullptr) {
    __sanitizer_finish_switch_fiber(fake_stack, &leaving->stack_, &leaving->stack_bytes_);
  }
}

}  // namespace harness
