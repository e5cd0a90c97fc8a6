"""PLY meshes. A file is a list of elements, such as `vertex` and `face`, each a table of numbers or lists of them."""

import re
import struct
from typing import NamedTuple

import numpy as np

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.polygons import check_indices, strip, triangulate
from t2s_lab.data.formats.reading import check_triangles, decode
from t2s_lab.errors import InputError
from t2s_lab.geometry.painted import UNPAINTED, Painted
from t2s_lab.geometry.ranges import expand

TYPES = dict(zip(("char", "uchar", "short", "ushort", "int", "uint", "float", "double"), "bBhHiIfd"))
TYPES |= dict(zip(("int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"), "bBhHiIfd"))
TYPES |= {"int64": "q", "uint64": "Q"}
BYTE_ORDERS = {"binary_little_endian": "<", "binary_big_endian": ">", "ascii": ""}
COLOR_NAMES = ("red", "green", "blue"), ("diffuse_red", "diffuse_green", "diffuse_blue"), ("r", "g", "b")
UV_NAMES = ("s", "t"), ("u", "v"), ("texture_u", "texture_v"), ("texture_s", "texture_t")
CUT_SHORT = "it is cut short: its header promises more than follows"


class Property(NamedTuple):
    name: str
    type: str  # as a code of `struct`
    size_type: str = ""  # of the number before each list, if it is one


class Column(NamedTuple):
    values: np.ndarray  # those of all the rows, end to end
    sizes: np.ndarray  # how many each row has


Element = dict[str, Column]


def read_ply(content: bytes, assets: Assets) -> list[Painted]:
    """One part for each texture, and one for the faces that have none."""
    elements, textures = _parse(content)
    vertex, face = elements.get("vertex"), elements.get("face") or _strips_as_faces(elements.get("tristrips"))
    if not vertex or not face:
        return []
    indices, sizes = face.get("vertex_indices") or face["vertex_index"]
    positions, indices = np.column_stack([vertex[axis].values for axis in "xyz"]).astype(float), indices.astype(int)
    check_indices(indices, len(positions))
    corners = triangulate(positions[indices], sizes)  # (n, 3) places in `indices`
    vertices, faces = indices[corners], np.repeat(np.arange(len(sizes)), sizes)[corners]
    triangles = positions[vertices]

    paints = [(_colors(element, elements), rows) for element, rows in [(vertex, vertices), (face, faces)]]
    found = [colors[rows] for colors, rows in paints if colors is not None]
    found.sort(key=lambda colors: (colors == 1).all())  # where a file has both kinds, plain white is only a default
    colors = found[0] if found else np.broadcast_to(UNPAINTED, triangles.shape)

    parts, plain = [], np.ones(len(triangles), bool)
    uv = _corner_uv(vertex, face, indices, sizes)[corners]
    numbers = face["texnumber"].values[faces[:, 0]] if "texnumber" in face else 0
    for number, name in enumerate(textures):
        mapped = (numbers == number) & ~np.isnan(uv).any(axis=(1, 2))
        if mapped.any() and (pixels := assets.texture(name)) is not None:
            parts.append(Painted(triangles[mapped], np.ones_like(triangles[mapped]), pixels, uv[mapped]))
            plain &= ~mapped
    return [*parts, Painted(triangles[plain], colors[plain])]


def _strips_as_faces(strips: Element | None) -> Element | None:
    """Stanford's scans list triangle strips, each ended by -1."""
    if not strips:
        return None
    indices, sizes = strips["vertex_indices"]
    check_triangles(len(indices) // 3)
    indices = np.insert(indices.astype(int), np.cumsum(sizes), -1)
    runs = np.split(indices, np.flatnonzero(indices < 0) + 1)
    triangles = np.concatenate([run[strip(len(run) - 1)] for run in runs])
    return {"vertex_indices": Column(triangles.ravel(), np.full(len(triangles), 3))}


def _stacked(element: Element, spellings: tuple[tuple[str, ...], ...]) -> np.ndarray | None:
    """The columns of the first spelling that the element has, side by side."""
    names = next((names for names in spellings if element.keys() >= set(names)), None)
    return None if names is None else np.column_stack([element[name].values for name in names])


def _colors(element: Element, elements: dict[str, Element]) -> np.ndarray | None:
    """Each row's sRGB from 0 to 1: its own, or its material's."""
    colors = _stacked(element, COLOR_NAMES)
    if colors is None and "material_index" in element:
        palette = _stacked(elements.get("material", {}), COLOR_NAMES)
        colors = None if palette is None else palette[element["material_index"].values.astype(int)]
    if colors is None:
        return None
    brightest = colors.max(initial=0)  # writers put 0 to 255 in every type of number
    white = 65535 if brightest > 255 else 1 if colors.dtype.kind == "f" and brightest <= 2 else 255
    return (colors / white).clip(0, 1)


def _corner_uv(vertex: Element, face: Element, indices: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The texture coordinates of each face's corners, end to end, or NaN."""
    shared = _stacked(vertex, UV_NAMES)
    uv = np.full((len(indices), 2), np.nan) if shared is None else shared[indices].astype(float)
    if "texcoord" in face:
        values, counts = face["texcoord"]
        listed = counts == 2 * sizes
        uv[np.repeat(listed, sizes)] = values[np.repeat(listed, counts)].reshape(-1, 2)
    return uv


def _parse(content: bytes) -> tuple[dict[str, Element], list[str]]:
    """The elements that have any rows, and the names of the texture files."""
    end = re.search(rb"[\r\n][ \t]*end_header[ \t]*(\r\n?|\n)", content)
    if not end:
        raise InputError("it has no PLY header: it is empty, cut short or in another format")
    order, tables, textures = "", list[tuple[str, int, list[Property]]](), []
    for line in content[: end.start()].splitlines():
        text = decode(line)
        match text.lower().split():
            case ["format", name, *_]:
                order = BYTE_ORDERS[name]
            case ["comment", "texturefile", _, *_]:
                textures.append(text.split(maxsplit=2)[2])
            case ["element", name, count]:
                check_triangles(int(count) * (name == "face"))
                tables.append((name, int(count), []))
            case ["property", "list", size_type, kind, name]:
                tables[-1][2].append(Property(name, TYPES[kind], TYPES[size_type]))
            case ["property", kind, name]:
                tables[-1][2].append(Property(name, TYPES[kind]))
            case ["element" | "property", *_]:
                raise InputError(f"its header has a line that is not valid PLY: {text[:60]}")

    data = content[end.end() :]
    if not order:  # text is read as a binary file in which every number is a double
        data = np.fromstring(data, sep=" ").tobytes()
    elements, offset = {}, 0
    for name, rows, properties in tables:
        if rows > 0 and properties:
            elements[name], offset = _read_element(data, offset, rows, properties, order)
    if not order and offset < len(data) and elements:
        raise InputError("it is damaged: it holds more numbers than its header declares")
    return elements, textures


def _read_element(data: bytes, start: int, rows: int, properties: list[Property], order: str) -> tuple[Element, int]:
    """The columns of the table at `start`, and where it ends."""
    stored = [
        Property(name, order + kind, size and order + size) if order else Property(name, "d", size and "d")
        for name, kind, size in properties
    ]
    if rows > len(data) - start:
        raise InputError(CUT_SHORT)

    # Most tables have rows of one length, so only the first needs walking.
    starts, sizes, end = _walk(data, start, 1, stored)
    starts, end = starts + (end - start) * np.arange(rows)[:, None], start + (end - start) * rows
    if end > len(data) or any(
        (_numbers_at(data, starts[:, column] - struct.calcsize(size), size) != sizes[0, column]).any()
        for column, (_, _, size) in enumerate(stored)
        if size
    ):
        starts, sizes, end = _walk(data, start, rows, stored)
    sizes = np.broadcast_to(sizes, starts.shape)

    element = {}
    for column, (name, kind, _) in enumerate(stored):
        row, place = expand(np.zeros(rows), sizes[:, column])
        values = _numbers_at(data, starts[row, column] + place * struct.calcsize(kind), kind)
        element[name] = Column(values if properties[column].type in "fd" else values.astype(int), sizes[:, column])
    return element, end


def _walk(data: bytes, offset: int, rows: int, properties: list[Property]) -> tuple[np.ndarray, np.ndarray, int]:
    """Step through rows. Gives where each (row, property) has its values, how many they are, and the last row's end."""
    layout = [(struct.calcsize(kind), size, struct.calcsize(size)) for _, kind, size in properties]
    starts, sizes = [], []
    for _ in range(rows):
        for width, size_type, size_width in layout:
            if offset + size_width > len(data):
                raise InputError(CUT_SHORT)
            size = int(struct.unpack_from(size_type, data, offset)[0]) if size_type else 1
            starts.append(offset + size_width)
            sizes.append(size)
            offset += size_width + size * width
            if size < 0 or offset > len(data):
                raise InputError(CUT_SHORT)
    return np.reshape(starts, (rows, -1)), np.reshape(sizes, (rows, -1)), offset


def _numbers_at(data: bytes, offsets: np.ndarray, kind: str) -> np.ndarray:
    """The numbers that begin at these bytes."""
    return np.ndarray(len(data) - struct.calcsize(kind) + 1, kind, data, strides=1)[offsets]
