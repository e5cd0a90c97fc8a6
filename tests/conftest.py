import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def test_data():
    """The folder of real captions, voxels and meshes, which the repository does not hold."""
    folder = os.environ.get("T2S_LAB_TEST_DATA")
    if not folder:
        pytest.skip("needs real data: set T2S_LAB_TEST_DATA to the folder that holds it")
    return Path(folder)
