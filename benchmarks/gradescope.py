"""Time each Gradescope bundle on its own solution, as Gradescope would start it, and find its peak memory.

t2s-lab assignments -o class && python benchmarks/gradescope.py class
"""

import json
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def measure(bundle: Path, notebook: Path, root: Path) -> str:
    shutil.unpack_archive(bundle, root / "source")
    for name in "submission", "results":
        (root / name).mkdir()
    shutil.copy(notebook, root / "submission")
    process, seconds, peak = psutil.Popen([sys.executable, root / "source" / "run_otter.py"], cwd=root), {}, 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            seconds |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
        time.sleep(0.1)
    score = sum(test["score"] for test in json.loads((root / "results" / "results.json").read_bytes())["tests"])
    return f"{bundle.stem}: {score:g} points, {sum(seconds.values()):.0f} s of CPU, {peak / 1e6:.0f} MB"


if __name__ == "__main__":
    built = Path(sys.argv[1])
    for bundle in sorted(built.glob("gradescope/*.zip")):
        with tempfile.TemporaryDirectory() as root:
            print(measure(bundle, built / "solutions" / f"{bundle.stem}.ipynb", Path(root)), flush=True)
