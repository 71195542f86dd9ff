#pragma once

#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <string>

/// A value for Options::progress. It draws on a terminal only, and erases itself at the end.
inline void draw_progress_bar(std::size_t done, std::size_t total) {
  if (isatty(STDERR_FILENO) == 0) return;
  const std::string bar(40 * done / total, '#');
  std::fprintf(stderr, "\r[%-40s] %zu of %zu", bar.c_str(), done, total);
  if (done == total) std::fputs("\r\033[K", stderr);
}
