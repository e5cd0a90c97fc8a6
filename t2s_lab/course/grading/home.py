"""A submission's own home, cache and working folder, so that what it saves lands on nobody's files."""

import os
import shutil
import site
from pathlib import Path

import matplotlib
from huggingface_hub.constants import HF_HUB_CACHE

# The rest of the instructor's environment, with any tokens in it, is withheld.
PASSED_ON = ("PATH", "PYTHONPATH", "USER", "USERNAME", "SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT")
# Windows takes an empty variable for one that is not set, so it is -1 that hides the GPUs.
SETTINGS = {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": "-1", "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
FOLDERS = {
    "home": ("HOME", "USERPROFILE"),
    "home/.cache": ("APPDATA", "LOCALAPPDATA"),
    "home/.cache/t2s-lab": ("T2S_LAB_CACHE",),
    "home/.cache/matplotlib": ("MPLCONFIGDIR",),
    "home/work": ("PWD",),
    "tmp": ("TMPDIR", "TEMP", "TMP"),
}


def make_home(root: Path) -> dict[str, str]:
    """Fill an empty folder, and return the environment that points into it. Its `PWD` is the working folder."""
    env = {name: os.environ[name] for name in PASSED_ON if name in os.environ} | SETTINGS
    for folder, names in FOLDERS.items():
        (root / folder).mkdir()
        env |= dict.fromkeys(names, str(root / folder))
    for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):  # listing them again takes seconds
        shutil.copy(fonts, env["MPLCONFIGDIR"])
    # Two things are still read from the real home: the text encoder, and packages installed with `pip --user`.
    return env | {
        "HF_HUB_CACHE": str(Path(HF_HUB_CACHE).resolve()),
        "HF_HUB_OFFLINE": "1",
        "PYTHONUSERBASE": site.getuserbase(),
    }
