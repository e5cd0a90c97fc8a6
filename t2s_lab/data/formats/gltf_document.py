"""The lower half of glTF 2.0: its JSON, and the arrays and images that its buffers hold."""

import functools
import json
import struct
from typing import Any

import numpy as np

from t2s_lab.data.formats.assets import Assets, texture_pixels
from t2s_lab.data.formats.reading import check_triangles, decode, reading
from t2s_lab.errors import InputError

Json = dict[str, Any]

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
COMPRESSIONS = {"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"}
# How the names start of the extensions that we read, and of those that change neither shape nor base colour.
UNDERSTOOD = (
    *("KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_node_", "KHR_texture_", "EXT_texture_", "MSFT_texture_"),
    *("KHR_materials_", "EXT_materials_", "KHR_lights_", "EXT_lights_", "KHR_animation_", "KHR_xmp"),
)


def extension(owner: Json, name: str) -> Json:
    return owner.get("extensions", {}).get(name, {})


class Document:
    """A .gltf or .glb file. `document["nodes"]` is that list in its JSON."""

    def __init__(self, content: bytes, assets: Assets) -> None:
        text, binary = _chunks(content) if content.startswith(b"glTF") else (content, b"")
        self.json: Json = json.loads(decode(text))
        self.assets = assets
        self._check()
        self.accessor, self.image = functools.cache(self._accessor), functools.cache(self._image)
        load = functools.cache(self._load)
        self.buffers = [memoryview(load(each["uri"]) if "uri" in each else binary) for each in self["buffers"]]

    def __getitem__(self, name: str) -> list[Json]:
        return self.json.get(name, [])

    def _check(self) -> None:
        version = str(self.json.get("asset", {}).get("version", "1.0" if isinstance(self["meshes"], dict) else "2.0"))
        if not version.startswith("2"):
            raise _other_version(version)
        unread = {name for name in self.json.get("extensionsRequired", []) if not name.startswith(UNDERSTOOD)}
        plain_copy = self["accessors"] and all(each.keys() & {"bufferView", "sparse"} for each in self["accessors"])
        if not (plain_copy and all("uri" in each for each in self["buffers"][1:])):
            unread |= COMPRESSIONS.intersection(self.json.get("extensionsUsed", []))
        if unread:
            raise InputError(f"it uses {min(unread)}, which is not supported: export it without that")
        check_triangles(max((accessor["count"] // 3 for accessor in self["accessors"]), default=0))

    def _load(self, uri: str) -> bytes:
        with reading("its buffer" if uri.startswith("data:") else uri):
            return self.assets.get(uri)

    def _view(self, index: int) -> memoryview:
        view = self["bufferViews"][index]
        data = self.buffers[view["buffer"]][view.get("byteOffset", 0) :][: view["byteLength"]]
        if len(data) < view["byteLength"]:
            raise InputError("it is cut short: a buffer has fewer bytes than it should")
        return data

    def _array(self, place: Json, component: int, count: int, width: int) -> np.ndarray:
        kind = np.dtype(COMPONENTS[component])
        if "bufferView" not in place or not count:
            return np.zeros((count, width), kind)
        stride = self["bufferViews"][place["bufferView"]].get("byteStride") or width * kind.itemsize
        data = self._view(place["bufferView"])
        return np.ndarray((count, width), kind, data, place.get("byteOffset", 0), (stride, kind.itemsize))

    def _accessor(self, index: int, normalized: bool = False) -> np.ndarray:
        """The (count, width) values. Normalised integers stand for fractions of their type's greatest value."""
        accessor = self["accessors"][index]
        component, width = accessor["componentType"], WIDTHS[accessor["type"]]
        values = self._array(accessor, component, accessor["count"], width)
        if sparse := accessor.get("sparse"):  # some rows are replaced
            rows = self._array(sparse["indices"], sparse["indices"]["componentType"], sparse["count"], 1)
            values = values.copy()
            values[rows[:, 0]] = self._array(sparse["values"], component, sparse["count"], width)
        if values.dtype.kind != "f" and (normalized or accessor.get("normalized")):
            return np.maximum(values / np.iinfo(values.dtype).max, -1)
        return values

    def _image(self, index: int, opaque: bool) -> np.ndarray | None:
        image = self["images"][index]
        uri = image.get("uri", "")
        with self.assets.optional(uri if uri and not uri.startswith("data:") else f"image {index}"):
            return texture_pixels(self.assets.get(uri) if uri else bytes(self._view(image["bufferView"])), opaque)
        return None


def _other_version(version: object) -> InputError:
    return InputError(f"it is glTF {version}, and only glTF 2.0 is supported: export it again as that")


def _chunks(content: bytes) -> tuple[bytes, bytes]:
    """A GLB's JSON and binary buffer. After its 12-byte header, each chunk gives its length and its type."""
    version, length = struct.unpack_from("<II", content, 4)
    if version != 2:
        raise _other_version(f"{version}.0")
    if len(content) < length:
        raise InputError(f"it is cut short: it has {len(content):,} of its {length:,} bytes")
    chunks, offset = dict[bytes, bytes](), 12
    while offset + 8 <= length and b"BIN\0" not in chunks:
        size, kind = struct.unpack_from("<I4s", content, offset)
        chunks.setdefault(kind, content[offset + 8 : offset + 8 + size])
        offset += 8 + size
    return chunks[b"JSON"].rstrip(b"\0"), chunks.get(b"BIN\0", b"")
