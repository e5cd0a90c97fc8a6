"""Wavefront OBJ files and their MTL materials."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import PureWindowsPath

import numpy as np

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.polygons import check_indices, triangulate
from t2s_lab.data.formats.reading import check_triangles, decode
from t2s_lab.errors import InputError
from t2s_lab.geometry.painted import UNPAINTED, Painted, Wrap

# As in: map_Kd -s 2 2 1 -clamp on oak.jpg
MAP_OPTION = re.compile(r"-(\w+)((?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|on|off|[rgbmlz])(?=\s))+)\s+")
Polygon = list[tuple[int, int]]  # each corner's vertex and texture coordinate, counted from 1; 0 for none


@dataclass
class Material:
    color: tuple[float, ...] = UNPAINTED
    texture: str = ""
    uv_scale: tuple[float, ...] = (1, 1)
    uv_offset: tuple[float, ...] = (0, 0)
    wrap: Wrap = "repeat"


def read_obj(content: bytes, assets: Assets) -> list[Painted]:
    """One part for each material. A texture wins over vertex colours, and they win over the material's colour."""
    check_triangles(content.count(b"\nf "))
    vertex_rows, uv_rows = [[np.nan] * 6], [[np.nan] * 2]  # the files count from 1
    polygons: dict[str, list[Polygon]] = defaultdict(list)
    materials: dict[str, Material] = {}
    material_name = ""
    for number, keyword, rest in _statements(content):
        try:
            if keyword == "v":
                x, y, z, *color = _numbers(rest)
                vertex_rows.append([x, y, z, *(color[:3] if len(color) >= 3 else [np.nan] * 3)])
            elif keyword == "vt":
                uv_rows.append([*_numbers(rest), 0, 0][:2])
            elif keyword == "f":
                polygons[material_name].append(_polygon(rest, len(vertex_rows), len(uv_rows)))
            elif keyword == "usemtl":
                material_name = rest
        except ValueError as error:
            raise InputError(f"line {number} is not valid OBJ: {keyword} {rest[:60]}") from error
        if keyword == "mtllib":
            materials |= _read_materials(rest, assets)
        elif keyword == "surf":
            raise InputError(f"line {number} has a free-form surface, which is not supported: export it as polygons")

    vertices, uvs = np.array(vertex_rows), np.array(uv_rows)
    if (vertices[:, 3:] > 2).any():  # some scanners write colours from 0 to 255
        vertices[:, 3:] /= 255
    texture = functools.cache(assets.texture)
    parts = []
    for name, group in polygons.items():
        if name and name not in materials and not assets.notes:
            assets.notes.add(f"the material {name} is not defined")
        material = materials.get(name, Material())
        corners = np.array(list(chain.from_iterable(group)), int).reshape(-1, 2)
        check_indices(corners[:, 0] - 1, len(vertices) - 1)
        corners[(corners[:, 1] < 0) | (corners[:, 1] >= len(uvs)), 1] = 0
        corners = corners[triangulate(vertices[corners[:, 0], :3], np.array(list(map(len, group))))]  # (n, 3, 2)
        points, uv = vertices[corners[..., 0]], uvs[corners[..., 1]]
        colors = np.where(np.isnan(points[..., 3:]), material.color, points[..., 3:]).clip(0, 1)
        pixels = texture(material.texture) if material.texture else None
        mapped = ~np.isnan(uv).any(axis=(1, 2)) & (pixels is not None)
        uv = uv[mapped] * material.uv_scale + material.uv_offset
        parts.append(Painted(points[mapped, :, :3], np.ones_like(colors[mapped]), pixels, uv, (material.wrap,) * 2))
        parts.append(Painted(points[~mapped, :, :3], colors[~mapped]))
    return parts


def _statements(content: bytes) -> Iterator[tuple[int, str, str]]:
    """The number, keyword and remaining text of each line that is not blank.

    Lines are decoded one by one, so that a name in any code page reads alike in the OBJ and in the MTL.
    """
    joined = re.sub(rb"\\(?<=[ -~\t]\\)\r?\n", b" ", content)  # but a Shift JIS letter can end in a backslash's byte
    for number, line in enumerate(joined.splitlines(), 1):
        words = decode(line).split(maxsplit=1)
        if words:
            yield number, words[0].lower(), "".join(words[1:]).strip()


def _numbers(text: str) -> list[float]:
    return [float(word) for word in text.partition("#")[0].split()]


def _polygon(text: str, vertex_count: int, uv_count: int) -> Polygon:
    corners = []
    for word in text.partition("#")[0].split():
        fields = (word + "/").split("/")
        vertex, uv = int(fields[0]), int(fields[1] or 0)
        corners.append((vertex + vertex_count * (vertex < 0), uv + uv_count * (uv < 0)))
    return corners


def _read_materials(names: str, assets: Assets) -> dict[str, Material]:
    """The materials in the files of an `mtllib` line, which names one file with spaces in it, or several."""
    materials: dict[str, Material] = {}
    material = Material()
    for name in names.split() if all(map(assets.find, names.split())) else [names]:
        content = b""
        with assets.optional(name):
            content = assets.get(name)
        for number, keyword, rest in _statements(content):
            try:
                if keyword == "newmtl":
                    material = materials[rest] = Material()
                elif keyword == "kd":
                    material.color = tuple(np.broadcast_to(_numbers(rest)[:3], 3))
                elif keyword == "map_kd":
                    _read_map(rest, material)
                    beside = str(PureWindowsPath(name.strip('"')).parent / material.texture)
                    if assets.find(beside):  # the name counts from the MTL file's folder
                        material.texture = beside
            except ValueError:
                assets.notes.add(f"line {number} of {name} is not understood: {keyword} {rest[:60]}")
    return materials


def _read_map(text: str, material: Material) -> None:
    while option := MAP_OPTION.match(text):
        if option[1] == "s":
            material.uv_scale = (*_numbers(option[2]), 1)[:2]
        elif option[1] == "o":
            material.uv_offset = (*_numbers(option[2]), 0)[:2]
        elif option[1] == "clamp":
            material.wrap = "clamp" if option[2].strip() == "on" else "repeat"
        text = text[option.end() :]
    material.texture = text.strip('"')
