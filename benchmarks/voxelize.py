"""Time our solid, coloured voxeliser against trimesh's hollow, colourless one, on every mesh under a folder.

python benchmarks/voxelize.py FOLDER

Times are CPU seconds. Ours include reading the file and its textures; trimesh's start from the loaded mesh.
"""

import argparse
import time
from pathlib import Path

import trimesh

from t2s_lab.data.formats.meshes import MESH_SUFFIXES
from t2s_lab.data.formats.readers import read_voxels
from t2s_lab.geometry.grid import DATA_RESOLUTION, FILL


def time_ours(path: Path) -> float:
    start = time.process_time()
    read_voxels(path)
    return time.process_time() - start


def time_trimesh(path: Path) -> float:
    mesh = trimesh.load_mesh(path, skip_materials=True)
    start = time.process_time()
    mesh.voxelized(mesh.extents.max() / (FILL * DATA_RESOLUTION))
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in MESH_SUFFIXES)
    if not paths:
        parser.error(f"{folder} holds no meshes")

    print(f"{'mesh':36}{'ours':>8}{'trimesh':>9}")
    times = []
    for path in paths:
        times.append((time_ours(path), time_trimesh(path)))
        print(f"{path.name:36}{times[-1][0]:8.2f}{times[-1][1]:9.2f}", flush=True)
    ours, theirs = map(sum, zip(*times))
    print(f"{f'all {len(paths)}':36}{ours:8.2f}{theirs:9.2f}")
    print(f"Ours takes {ours / theirs:.2f} of trimesh's time, and is faster on {sum(a < b for a, b in times)} meshes.")


if __name__ == "__main__":
    main()
