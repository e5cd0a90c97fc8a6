import os
import signal
from pathlib import Path

import pytest

import t2s_lab

# Every stage of the tiny preset, cut to a few steps.
MICRO = {"shapes": 24, "autoencoder.steps": 20, "text.steps": 10, "joint.steps": 4, "joint.batch_size": 2}
MICRO |= {"imle.steps": 4, "flow.steps": 10, "manipulation.steps": 2, "editor.steps": 4, "autoencoder.batch_size": 4}


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Tests leave the user's cache alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("T2S_LAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def model(pytestconfig):
    """The shipped weights."""
    return t2s_lab.load(device="cuda" if pytestconfig.option.pretend_cuda else "cpu")


@pytest.fixture(scope="session")
def micro():
    return MICRO


@pytest.fixture(scope="session")
def micro_run(tmp_path_factory, own_cache):
    """A finished run of every stage. Copy it before changing it."""
    return t2s_lab.train("all", tmp_path_factory.mktemp("runs") / "micro", preset="tiny", settings=MICRO, cpu=True)


@pytest.fixture(scope="session")
def test_data():
    """The folder of real captions, voxels and meshes, which the repository does not hold."""
    folder = os.environ.get("T2S_LAB_TEST_DATA")
    if not folder:
        pytest.skip("needs real data: set T2S_LAB_TEST_DATA to the folder that holds it")
    return Path(folder)


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A shell starts its background jobs with Ctrl-C ignored, and some tests press it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
