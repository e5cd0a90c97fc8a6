"""Turn a model that was built along other axes into our frame."""

import numpy as np

from t2s_lab.errors import InputError


def rotation(up: str, front: str) -> np.ndarray:
    """The matrix that takes the axis `up` to +Y and `front` to +Z. It never mirrors."""
    y, z = _direction("up", up), _direction("front", front)
    if y @ z:
        raise InputError(f"up ({up}) and front ({front}) must be different axes: for Blender's, use up z and front -y")
    return np.array([np.cross(y, z), y, z])


def _direction(role: str, name: str) -> np.ndarray:
    signs = {"": 1, "+": 1, "-": -1}
    directions = {sign + axis: signs[sign] * row for sign in signs for axis, row in zip("xyz", np.eye(3))}
    if str(name).lower() not in directions:
        raise InputError(f"{role} must be one of x, y, z, -x, -y and -z, not {name!r}")
    return directions[name.lower()]
