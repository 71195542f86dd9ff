"""Other Python threads run while the library works or waits."""

import sys
import threading

import pytest

import warpmsm

GROUP = warpmsm.groups()[0]
POINT = bytes(warpmsm.Point.generator(GROUP))


@pytest.fixture(autouse=True)
def endless_switch_interval():
    """A thread then runs only when another lets go of the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


def test_a_call_releases_the_gil():
    bases = warpmsm.Bases(GROUP, POINT * 16000, device="cpu", threads=1)
    scalars = warpmsm.Scalars(GROUP, [-(i**15) for i in range(16000)], device="cpu")
    steps = []

    def call():
        bases.msm(scalars)
        steps.append("returned")

    thread = threading.Thread(target=call)
    thread.start()
    steps.append("meanwhile")
    thread.join()
    assert steps == ["meanwhile", "returned"]


def another_thread_runs_while_dropping(objects):
    dropping, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: ran.append(dropping.wait()))
    thread.start()
    dropping.set()
    objects.clear()
    ran_meanwhile = bool(ran)
    thread.join()
    return ran_meanwhile


@pytest.mark.parametrize(
    "make",
    [
        lambda: warpmsm.Bases(GROUP, POINT, device="cpu"),
        lambda: warpmsm.Scalars(GROUP, [1], device="cpu"),
    ],
    ids=["Bases", "Scalars"],
)
def test_freeing_releases_the_gil(make):
    # On a CPU each release is brief, so the other thread gets many chances to notice one.
    rounds = ([make() for _ in range(500)] for _ in range(200))
    assert any(map(another_thread_runs_while_dropping, rounds))
