"""glTF 2.0 scenes, as a viewer shows them before any animation plays."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.transform import Rotation
from trimesh.visual.color import srgb_to_linear

from t2s_lab.data.formats.assets import Assets
from t2s_lab.data.formats.gltf_document import Document, Json, extension
from t2s_lab.data.formats.polygons import check_indices, fan, strip
from t2s_lab.data.formats.reading import check_triangles
from t2s_lab.errors import InputError
from t2s_lab.geometry.painted import UNPAINTED, Painted, Wrap

TRIANGLES, STRIP, FAN = 4, 5, 6  # the lower modes are points and lines, which have no surface
WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def read_gltf(content: bytes, assets: Assets) -> list[Painted]:
    """One part for each primitive of each node."""
    document = Document(content, assets)
    placed = list(_walk(document))
    worlds = dict(placed)
    drawn = [(document["nodes"][index], world) for index, world in placed]
    if not document["nodes"]:
        drawn = [({"mesh": index}, np.eye(4)) for index in range(len(document["meshes"]))]

    parts, count = [], 0
    for node, world in drawn:
        if "mesh" not in node:
            continue
        mesh, copies = document["meshes"][node["mesh"]], world @ _instances(document, node)
        for primitive in mesh["primitives"]:
            if primitive.get("mode", TRIANGLES) < TRIANGLES or "POSITION" not in primitive["attributes"]:
                continue
            vertices = Vertices(document, primitive, node.get("weights") or mesh.get("weights", []))
            faces = _faces(document, primitive)
            count += len(faces) * len(copies)
            check_triangles(count)
            points, matrices = vertices["POSITION"], copies
            if "skin" in node and "JOINTS_0" in vertices:  # the joints place it, and its own node does not
                points, matrices = _posed(vertices, document["skins"][node["skin"]], worlds), np.eye(4)[None]
            # A mirror would turn the faces inside out, so their corners are listed the other way round.
            copied = np.where(np.linalg.det(matrices)[:, None, None] < 0, faces[:, ::-1], faces)  # (copies, n, 3)
            triangles = points[copied] @ matrices[:, None, :3, :3].mT + matrices[:, None, None, :3, 3]
            parts.append(_painted(triangles.reshape(-1, 3, 3), copied.reshape(-1, 3), vertices))
    return parts


class Vertices:
    """A primitive's attributes by name, each with its morph targets added: base + Σ weight · target."""

    def __init__(self, document: Document, primitive: Json, weights: list[float]) -> None:
        self.document, self.primitive, self.weights = document, primitive, weights

    def __contains__(self, name: str) -> bool:
        return name in self.primitive["attributes"]

    def __getitem__(self, name: str) -> np.ndarray:
        values = self.document.accessor(self.primitive["attributes"][name], name == "COLOR_0").astype(float)
        for weight, target in zip(self.weights, self.primitive.get("targets", [])):
            if weight and name in target:
                change = self.document.accessor(target[name])[:, : values.shape[1]]
                values[:, : change.shape[1]] += weight * change
        return values


def _walk(document: Document) -> Iterator[tuple[int, np.ndarray]]:
    """Each visible node of the default scene, with its matrix to the world."""
    nodes = document["nodes"]
    if document["scenes"]:
        roots = document["scenes"][document.json.get("scene", 0)].get("nodes", [])
    else:
        roots = sorted(set(range(len(nodes))).difference(*(node.get("children", []) for node in nodes)))
    waiting = [(index, np.eye(4)) for index in roots]
    for index, parent in waiting:  # it grows as children are met
        if len(waiting) > 10 * len(nodes) + 1000:
            raise InputError("it is damaged: its nodes do not form a tree")
        node = nodes[index]
        if extension(node, "KHR_node_visibility").get("visible", True):
            world = parent @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else _compose(node)[0])
            waiting += [(child, world) for child in node.get("children", [])]
            yield index, world


def _compose(parts: Json) -> np.ndarray:
    """The (n, 4, 4) matrices T · R · S, from one or many translations, quaternions (x, y, z, w) and scales."""
    translation, rotation, scale = (np.array(parts.get(name, rest), float, ndmin=2) for name, rest in REST.items())
    matrices = np.tile(np.eye(4), (max(len(translation), len(rotation), len(scale)), 1, 1))
    matrices[:, :3, :3] = Rotation.from_quat(rotation).as_matrix() * scale[:, None]
    matrices[:, :3, 3] = translation
    return matrices


def _instances(document: Document, node: Json) -> np.ndarray:
    """The (n, 4, 4) matrices of the copies that a node draws. Most draw one."""
    attributes = extension(node, "EXT_mesh_gpu_instancing").get("attributes", {})
    return _compose({name.lower(): document.accessor(index) for name, index in attributes.items()})


def _posed(vertices: Vertices, skin: Json, worlds: dict[int, np.ndarray]) -> np.ndarray:
    """Linear blend skinning: Σ weight · joint's matrix · inverse bind matrix · point."""
    joints = np.array([worlds[index] for index in skin["joints"]])
    if "inverseBindMatrices" in skin:
        joints = joints @ vertices.document.accessor(skin["inverseBindMatrices"])[: len(joints)].reshape(-1, 4, 4).mT
    points, posed, group = vertices["POSITION"], np.zeros(3), 0
    while f"JOINTS_{group}" in vertices:
        for joint, weight in zip(vertices[f"JOINTS_{group}"].astype(int).T, vertices[f"WEIGHTS_{group}"].T):
            moved = np.einsum("nij,nj->ni", joints[joint, :3, :3], points) + joints[joint, :3, 3]
            posed = posed + weight[:, None] * moved
        group += 1
    return posed


def _faces(document: Document, primitive: Json) -> np.ndarray:
    """The (n, 3) vertices of a primitive's triangles."""
    count = document["accessors"][primitive["attributes"]["POSITION"]]["count"]
    indices = document.accessor(primitive["indices"])[:, 0].astype(int) if "indices" in primitive else np.arange(count)
    check_indices(indices, count)
    mode = primitive.get("mode", TRIANGLES)
    if mode == TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    return indices[{STRIP: strip, FAN: fan}[mode](len(indices))]


def _painted(triangles: np.ndarray, faces: np.ndarray, vertices: Vertices) -> Painted:
    """Base colour = factor × vertex colour × texture, in linear light."""
    document, primitive = vertices.document, vertices.primitive
    material = document["materials"][primitive["material"]] if "material" in primitive else {}
    if "KHR_materials_pbrSpecularGlossiness" in material.get("extensions", {}):
        model, base = extension(material, "KHR_materials_pbrSpecularGlossiness"), "diffuse"
    else:
        model, base = material.get("pbrMetallicRoughness", {}), "baseColor"

    colors = np.array(model.get(f"{base}Factor", (1, 1, 1))[:3], float)
    if "COLOR_0" in vertices:
        colors = colors * vertices["COLOR_0"][faces, :3]
    elif "material" not in primitive:
        colors = srgb_to_linear(np.array(UNPAINTED))
    part = Painted(triangles, np.broadcast_to(colors.clip(0, 1), triangles.shape), linear=True)
    if f"{base}Texture" not in model:
        return part

    use = model[f"{base}Texture"]
    use = use | extension(use, "KHR_texture_transform")
    texture, uv_set = document["textures"][use["index"]], f"TEXCOORD_{use.get('texCoord', 0)}"
    images = [each["source"] for each in (texture, *texture.get("extensions", {}).values()) if "source" in each]
    if not images or uv_set not in vertices:
        document.assets.notes.add(f"texture {use['index']} has no {uv_set if images else 'image'}")
        return part
    sampler = document["samplers"][texture["sampler"]] if "sampler" in texture else {}
    across, down = (WRAPS.get(sampler.get(name, 0), "repeat") for name in ("wrapS", "wrapT"))
    pixels = document.image(images[0], material.get("alphaMode", "OPAQUE") == "OPAQUE")
    return part._replace(texture=pixels, uv=_transformed(vertices[uv_set], use)[faces], wrap=(across, down))


def _transformed(uv: np.ndarray, transform: Json) -> np.ndarray:
    """Scale, turn and shift texture coordinates, then count v from the bottom: glTF counts it from the top."""
    cos, sin = np.cos(transform.get("rotation", 0)), np.sin(transform.get("rotation", 0))
    uv = (uv * transform.get("scale", 1)) @ [[cos, -sin], [sin, cos]] + transform.get("offset", 0)
    return uv * [1, -1] + [0, 1]
