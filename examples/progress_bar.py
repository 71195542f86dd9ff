import sys


def draw_progress_bar(done: int, total: int) -> None:
    """A value for `progress`. It draws on a terminal only, and erases itself at the end."""
    if sys.stderr.isatty():
        bar = f"[{'#' * (40 * done // total):40}] {done} of {total}"
        print("\r" + (bar if done < total else "\033[K"), end="", file=sys.stderr, flush=True)
