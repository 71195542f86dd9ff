// A forked child has only the thread that forked. Any lock that another thread held at that moment
// stays held for good, and that includes the hidden one around a function's static variable.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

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

}  // namespace warpmsm::util
