import os
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES

ROOT = Path(__file__).resolve().parents[2]


def pytest_configure(config):
    config.addinivalue_line("markers", "group(name): needs that group to be in the build")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("group"):
        if marker.args[0] not in warpmsm.groups():
            pytest.skip(f"{marker.args[0]} is not in this build")


@pytest.fixture(params=warpmsm.groups())
def curve(request):
    return CURVES[request.param]


@pytest.fixture(params=["cuda", "cpu", "reference"])
def device(request):
    if request.param == "cuda" and not warpmsm.devices():
        pytest.skip("no GPU, and no launcher in WARPMSM_LAUNCHER")
    return request.param


@pytest.fixture(scope="session")
def vectors():
    """Inputs with answers from other software, which the repository does not hold."""
    folder = Path(os.environ.get("WARPMSM_VECTORS", ROOT.parent / "shared" / "vectors"))
    if not folder.is_dir():
        pytest.skip("no test vectors: set WARPMSM_VECTORS")
    return folder
