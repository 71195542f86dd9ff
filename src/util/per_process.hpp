#pragma once

#include <pthread.h>

#include <memory>

namespace warpmsm::util {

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

}  // namespace warpmsm::util
