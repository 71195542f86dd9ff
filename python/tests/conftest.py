import os
import shutil
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES
from isolated import IS_SIMULATED

ROOT = Path(__file__).resolve().parents[2]

# Between them these have every form of point. The others differ from them in arithmetic alone.
TYPICAL_GROUPS = ("bls12_381_g1", "bls12_377_g1", "bn254_g1", "bn254_g2")
EVERY_GROUP = "WARPMSM_TEST_EVERY_GROUP" in os.environ


def pytest_configure(config):
    config.addinivalue_line("markers", "group(*names): needs those groups to be in the build")
    config.addinivalue_line("markers", "simulated: needs ptxsim or the harness, to set up GPUs")
    config.addinivalue_line("markers", "every_group: `curve` is each group, not the typical ones")


def pytest_generate_tests(metafunc):
    marks = metafunc.definition.iter_markers("parametrize")
    if "curve" not in metafunc.fixturenames or any(mark.args[0] == "curve" for mark in marks):
        return
    groups = warpmsm.groups()
    if not (metafunc.definition.get_closest_marker("every_group") or EVERY_GROUP):
        groups = [name for name in groups if name in TYPICAL_GROUPS] or groups
    metafunc.parametrize("curve", groups, indirect=True)


def pytest_collection_modifyitems(config, items):
    """As in the C++ tests, a group that is not in the build has none."""
    unbuilt = CURVES.keys() - set(warpmsm.groups())

    def lacks_group(item):
        for marker in item.iter_markers("parametrize"):
            if unbuilt and marker.args == ("curve", []):
                return True
        return any(unbuilt & set(marker.args) for marker in item.iter_markers("group"))

    config.hook.pytest_deselected(items=[item for item in items if lacks_group(item)])
    items[:] = [item for item in items if not lacks_group(item)]


def pytest_runtest_setup(item):
    if item.get_closest_marker("simulated") and not IS_SIMULATED:
        pytest.skip("needs ptxsim or the harness")


@pytest.fixture(autouse=True)
def tuning_file(tmp_path_factory, monkeypatch):
    """No test reads or changes the user's own. Processes that a test starts inherit it."""
    path = tmp_path_factory.mktemp("cache") / "tuning.txt"
    monkeypatch.setenv("WARPMSM_TUNING", str(path))
    return path


@pytest.fixture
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


@pytest.fixture(scope="session")
def built():
    """The build folder, for the C++ programs."""
    if "WARPMSM_BUILD" not in os.environ:
        pytest.skip("the C++ programs are not built: set WARPMSM_BUILD")
    return Path(os.environ["WARPMSM_BUILD"])


@pytest.fixture(scope="session")
def copy_of_example(tmp_path_factory):
    """Each copy is alone in its folder, so an example that needs its neighbours fails."""
    return lambda name: Path(shutil.copy(ROOT / "examples" / name, tmp_path_factory.mktemp("copy")))


@pytest.fixture
def mock_driver(built, monkeypatch):
    """Processes that the test starts get tests/cuda/runtime/mock_driver.cpp as their driver."""
    driver = built / "tests" / "mock_driver" / "libcuda.so.1"
    monkeypatch.setenv("LD_PRELOAD", f"{driver} {os.environ.get('LD_PRELOAD', '')}")


@pytest.fixture
def card_without_kernels(mock_driver, monkeypatch):
    monkeypatch.setenv("MOCK_DRIVER_LACKS_KERNELS", "1")
