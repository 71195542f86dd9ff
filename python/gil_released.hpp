// Runs the library without the GIL, and takes it back for progress reports and signal handlers.
#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "warpmsm/interop.hpp"

namespace warpmsm::python {

/// Releases the GIL for its lifetime.
class GilReleased {
 public:
  /// `progress` is a Python callable, or None. It stays in Python's hands, where the collector of
  /// cycles sees it.
  explicit GilReleased(pybind11::handle progress = Py_None)
      : GilReleased(progress, current() != nullptr && current()->is_in_signal_handler()) {}
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;

  /// For work that takes no lock of the library's. It runs no Python, so a destructor may use it.
  static GilReleased to_free() { return {Py_None, false}; }

  ~GilReleased() {
    paused_outer_.reset();  // It may wait for a thread that needs the GIL.
    or_sleep([&] { PyEval_RestoreThread(thread_); });
    current() = outer_;
  }

  /// The progress callback of every call. It runs on the thread that made the call.
  static void report(std::size_t done, std::size_t total) {
    GilReleased& call = *current();
    const bool is_watched = !call.progress_.is_none();
    if (!is_watched && Clock::now() < call.next_check_) return;

    bool failed = false;
    or_sleep([&] {
      PyEval_RestoreThread(call.thread_);
      call.running_ = Running::kSignalHandlers;
      failed = PyErr_CheckSignals() != 0;
      if (failed || !is_watched) return;
      call.caller_ = reinterpret_cast<PyObject*>(PyEval_GetFrame());
      call.running_ = Running::kCallback;
      PyObject* const result = PyObject_CallFunction(call.progress_.ptr(), "nn", done, total);
      failed = result == nullptr;
      Py_XDECREF(result);
    });
    call.running_ = Running::kLibrary;
    const std::exception_ptr error =
        failed ? std::make_exception_ptr(pybind11::error_already_set()) : nullptr;
    PyEval_SaveThread();
    call.next_check_ = Clock::now() + kSignalInterval;
    if (error) std::rethrow_exception(error);
  }

 private:
  using Clock = std::chrono::steady_clock;
  enum class Running : std::uint8_t { kLibrary, kSignalHandlers, kCallback };

  /// Taking the GIL from a busy thread costs 5 ms.
  static constexpr std::chrono::milliseconds kSignalInterval{100};

  GilReleased(pybind11::handle progress, bool pauses_outer)
      : progress_(progress), outer_(std::exchange(current(), this)), thread_(PyEval_SaveThread()) {
    if (pauses_outer) paused_outer_.emplace();
  }

  /// A handler may also interrupt the progress callback.
  bool is_in_signal_handler() const {
    if (running_ != Running::kCallback) return running_ == Running::kSignalHandlers;
    const pybind11::module_ signals = pybind11::module_::import("warpmsm._signals");
    return signals.attr("is_in_handler")(caller_ ? caller_ : Py_None).cast<bool>();
  }

  static GilReleased*& current() {
    thread_local GilReleased* call = nullptr;
    return call;
  }

  /// At exit, Python ends a daemon thread that wants the GIL by unwinding its stack, which would
  /// abort in C++. The thread sleeps instead.
  template <class Work>
  static void or_sleep(const Work& work) noexcept {
    try {
      work();
    } catch (...) {
      for (;;) pause();
    }
  }

  pybind11::handle progress_;
  GilReleased* outer_;
  PyThreadState* thread_;
  std::optional<interop::PausedCall> paused_outer_;
  Running running_ = Running::kLibrary;
  /// The Python frame that made the call, if there is one.
  pybind11::handle caller_;
  Clock::time_point next_check_ = Clock::now() + kSignalInterval;
};

struct DeleteWithoutGil {
  template <class Value>
  void operator()(Value* value) const {
    const GilReleased released = GilReleased::to_free();
    delete value;
  }
};

/// Holds a value that may own a GPU's memory. Freeing that waits for all the work on the GPU.
template <class Value>
using FreedWithoutGil = std::unique_ptr<Value, DeleteWithoutGil>;

}  // namespace warpmsm::python
