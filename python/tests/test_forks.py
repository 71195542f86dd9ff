"""A child may be forked while another thread is in its first call."""

import os
import re
import signal
import subprocess
import threading
import warnings
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES
from isolated import run


def fork_during_a_first_call(group):
    curve = CURVES[group]
    point, expected = curve.encode_multiples([3]), curve.encode_multiples([15])
    warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, about threads and forks.

    def is_right():
        options = {"device": "cpu", "validate": "subgroup"}
        return warpmsm.msm(group, point, [5], **options).to_bytes() == expected

    first = threading.Thread(target=is_right)
    first.start()
    children = []
    while not children or (first.is_alive() and len(children) < 20):
        if (child := os.fork()) == 0:
            signal.alarm(30)
            os._exit(0 if is_right() else 1)
        children.append(child)
    assert [os.waitpid(child, 0)[1] for child in children] == [0] * len(children)


@pytest.mark.parametrize(
    "group", [pytest.param(g, marks=pytest.mark.group(g)) for g in ("ed25519", "bn254_g1")]
)
def test_the_child_does_not_hang(group):
    for _ in range(3):
        run(fork_during_a_first_call, group)


def test_no_static_variable_takes_a_lock_that_a_child_could_meet():
    library = Path(warpmsm._native.__file__).parent / "lib" / "libwarpmsm_all.so"
    symbols = subprocess.check_output(["nm", "--demangle", library], text=True)
    assert "warpmsm::util::made_once" in symbols  # So the library has not been stripped.
    # A child never reaches the GPU's code, and use_adx is set as the library loads.
    guarded = re.findall("guard variable for (warpmsm::.*|\\(anonymous.*)", symbols)
    assert [name for name in guarded if not re.match("warpmsm::(cuda::|math::use_adx)", name)] == []
