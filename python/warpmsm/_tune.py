from __future__ import annotations

import operator
from collections.abc import Iterable

from warpmsm import _native
from warpmsm._buffers import require_names, require_within_limit
from warpmsm._options import LoadOptions, Progress, native_options
from warpmsm._warnings import pass_on_warnings


def tune(
    groups: str | Iterable[str] | None = None,
    device: str = "cuda",
    max_terms: int = 2**24,
    progress: Progress | None = None,
) -> dict[str, dict[str, str]]:
    """Measures a GPU, and saves the fastest settings for every later use of that model of card.

    It takes about a minute a group at most. The file is in the user's cache folder, or where the
    variable WARPMSM_TUNING says. If it cannot be written there is a warning, and the settings hold
    for this process alone. `Bases` that already exist keep the settings that they were made with.

    Args:
        groups: One group or several. By default all of `groups()`.
        device: "cuda" for the current GPU, or "cuda:N".
        max_terms: The largest MSM to time. Nothing above 2^24 is needed, or timed.
        progress: As for `msm`. The groups that were finished before it cancels stay saved.

    Returns:
        For each group, what was chosen, as names and values for people to read.
    """
    if groups is None:
        groups = _native.groups()
    names = []
    for name in [groups] if isinstance(groups, str) else groups:
        require_names(group=name)
        names.append(name)
    if not names:
        raise ValueError("the list of groups is empty")
    if operator.index(max_terms) < 0:
        raise ValueError(f"max_terms must not be negative: {max_terms}")
    require_within_limit(max_terms, "terms")
    options = native_options(LoadOptions, {"device": device, "progress": progress})
    chosen = _native.tune(names, options, max_terms, progress)
    pass_on_warnings()
    return chosen
