#pragma once

#include <cstddef>

namespace harness {

/// A stack, and the place where its work last stopped.
class Fiber {
 public:
  /// Stands for the calling thread.
  Fiber() = default;

  /// `work` starts at the first switch to this fiber, and must not return. The stack is never
  /// freed.
  explicit Fiber(void (*work)());

  /// This must be the running fiber. The call returns once another switches back to it.
  void switch_to(Fiber& next);

 private:
  [[noreturn]] static void begin();
  [[noreturn]] void resume();
  static void note_arrival(void* fake_stack);

  void* place_[5]{};
  void (*unstarted_work_)() = nullptr;
  const void* stack_ = nullptr;
  std::size_t stack_bytes_ = 0;
};

}  // namespace harness
