// State that is safe across a fork.
//
// A forked child has only the thread that forked. Any lock that another thread held at that moment
// stays held for good, and that includes the hidden one around a function's static variable.
#pragma once

#include <pthread.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

namespace warpmsm::util {

/// A lock that a fork waits for. Hold it briefly, and never twice.
std::unique_lock<std::mutex> hold_off_forks();

/// What make() gave on the first call from this place. Use it instead of a static variable that
/// needs code to initialise it. It takes no lock, so threads that come together may each make a
/// value, of which one is kept. That one is never destroyed, and so still serves at exit.
template <class Make>
auto& made_once(const Make& make) {
  using Value = decltype(make());
  static std::atomic<Value*> kept{nullptr};
  Value* value = kept.load(std::memory_order_acquire);
  if (value != nullptr) return *value;
  std::unique_ptr<Value> made(new Value(make()));
  return kept.compare_exchange_strong(value, made.get()) ? *made.release() : *value;
}

/// An object that is never destroyed, since its threads may outlive main. A forked child makes it
/// anew in place, since it lacks those threads and their mutex may be held.
template <class Object>
Object& one_for_each_process() {
  static Object* object = nullptr;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    object = new Object;
    pthread_atfork(nullptr, nullptr, [] { std::construct_at(object); });
  });
  return *object;
}

/// A shared value that one thread may replace while others go on using the old one.
template <class Value>
class SharedValue {
 public:
  std::shared_ptr<const Value> get() const {
    const auto lock = hold_off_forks();
    return value_;
  }

  /// Returns the old value, which is thus destroyed outside the lock.
  std::shared_ptr<const Value> replace(std::shared_ptr<const Value> value) {
    const auto lock = hold_off_forks();
    return std::exchange(value_, std::move(value));
  }

 private:
  std::shared_ptr<const Value> value_;
};

}  // namespace warpmsm::util
