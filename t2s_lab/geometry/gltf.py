"""Binary glTF 2.0: a JSON description of the scene, followed by the arrays that it points into."""

import json
import struct
from typing import Any

from t2s_lab.geometry.srgb import to_linear
from t2s_lab.geometry.surface import Surface

FLOAT, UNSIGNED_INT = 5126, 5125  # glTF uses OpenGL's numbers
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963


def glb_bytes(surface: Surface) -> bytes:
    document: dict[str, Any] = {"asset": {"version": "2.0", "generator": "t2s-lab"}, "scene": 0, "scenes": [{}]}
    if len(surface.faces) == 0:  # glTF has no empty meshes, only empty scenes
        return _container(document, b"")

    # glTF's vertex colours are linear. Eight bits of that would merge the dark shades, so they are stored as floats.
    attributes = {"POSITION": surface.vertices, "NORMAL": surface.normals(), "COLOR_0": to_linear(surface.colors)}
    arrays = [*(array.astype("<f4") for array in attributes.values()), surface.faces.astype("<u4").ravel()]
    views, accessors, offset = [], [], 0
    for index, array in enumerate(arrays):
        kind, number, target = (
            ("VEC3", FLOAT, VERTEX_BUFFER) if array.ndim == 2 else ("SCALAR", UNSIGNED_INT, INDEX_BUFFER)
        )
        views.append({"buffer": 0, "byteOffset": offset, "byteLength": array.nbytes, "target": target})
        accessors.append({"bufferView": index, "type": kind, "componentType": number, "count": len(array)})
        offset += array.nbytes
    accessors[0] |= {"min": arrays[0].min(0).tolist(), "max": arrays[0].max(0).tolist()}

    primitive = {
        "attributes": {name: i for i, name in enumerate(attributes)},
        "indices": len(attributes),
        "material": 0,
    }
    document |= {
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.8}}],  # the default is metal
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": offset}],
    }
    return _container(document, b"".join(array.tobytes() for array in arrays))


def _container(document: dict[str, Any], binary: bytes) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = [
        struct.pack("<I4s", len(data), kind) + data for kind, data in [(b"JSON", text), (b"BIN\0", binary)] if data
    ]
    return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, chunks))), *chunks])
