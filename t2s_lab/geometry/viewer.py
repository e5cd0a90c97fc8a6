"""A surface that can be turned around: live in a notebook, or as a page of its own."""

import html
import re
from functools import cache

import k3d
import numpy as np
from ipywidgets import Widget

from t2s_lab.geometry.render import AZIMUTH, BACKGROUND, ELEVATION, camera_axes
from t2s_lab.geometry.surface import Surface

HEIGHT = 420
TARGET = np.array([0, -0.06, 0])  # a little low, because from above the nearest foot reaches farthest
FIELD_OF_VIEW, DISTANCE = 25.0, 3.4  # degrees, and from the target: together they frame the unit cube
LIGHTING = 1.9  # k3d multiplies sRGB values by its light: with this much, a seat shows its own colour
CAPTION_STYLE = "position:absolute;left:0;right:0;bottom:1em;text-align:center;font:18px sans-serif;pointer-events:none"

# k3d reports its camera only five times a second, so `jslink` would stutter. This follows every frame.
LINK_CAMERAS = """
const group = K3DInstance.getWorld().targetDOMNode.closest(".GROUP");
K3DInstance.on(K3DInstance.events.CAMERA_CHANGE, (camera) => {
  if (group.leader) return;
  group.leader = K3DInstance;
  group.dispatchEvent(new CustomEvent("camera", { detail: camera }));
  group.leader = null;
});
group.addEventListener("camera", ({ detail }) => group.leader === K3DInstance || K3DInstance.setCamera(detail));
"""


class Viewer:
    """One k3d plot, `plot`, that holds one surface.

    Browsers blank the oldest plots once a page has more than 16, so prefer `show` to a new viewer.
    """

    def __init__(self, surface: Surface, height: int = HEIGHT) -> None:
        _script_loader()
        position = TARGET + camera_axes(AZIMUTH, ELEVATION)[2] * DISTANCE
        self.plot = k3d.plot(
            height=height,
            background_color=int(_packed(np.array(BACKGROUND))),
            lighting=LIGHTING,
            grid_visible=False,
            axes_helper=0,
            menu_visibility=False,
            camera=np.concatenate([position, TARGET, [0, 1, 0]]).tolist(),  # the last three say which way is up
            camera_fov=FIELD_OF_VIEW,
            camera_auto_fit=False,
            camera_mode="orbit",
            camera_up_axis="y",
        )
        # `color` tints the vertex colours, and k3d would choose blue for a mesh that starts empty.
        self.mesh = k3d.mesh(**_traits(surface), color=0xFFFFFF, flat_shading=False, roughness=0.7)
        self.plot += self.mesh

    def show(self, surface: Surface) -> None:
        """Replace the surface in one message to the browser. The camera stays where the user left it."""
        with self.mesh.hold_sync():
            for name, array in _traits(surface).items():
                setattr(self.mesh, name, array)

    def close(self) -> None:
        for widget in self.plot, self.plot.layout, self.mesh, self.mesh.layout:
            Widget.close(widget)  # k3d's own `close` only clears the plot's outputs


def link_cameras(viewer: Viewer, group: str) -> None:
    """Make a viewer turn with the other linked ones inside the widget that has this CSS class."""
    viewer.plot.additional_js_code = LINK_CAMERAS.replace("GROUP", group)


@cache
def _script_loader() -> k3d.Plot:
    """A plot that is never shown or closed.

    The first plot on a page fetches k3d's script from the kernel for all the others. If it were closed before the
    answer came, as it is when its cell is run twice in a row, every view would stay blank until a reload.
    """
    return k3d.plot()


def html_page(surface: Surface, caption: str) -> str:
    """A page that holds the surface and all the code to show it, so that it works offline."""
    viewer = Viewer(surface)
    page = viewer.plot.get_snapshot(compression_level=4)
    viewer.close()
    text = html.escape(caption)
    page = re.sub("<title>.*?</title>", lambda _: f"<title>{text}</title>", page, count=1)
    before, end, after = page.rpartition("</body>")
    return f'{before}<div id="caption" style="{CAPTION_STYLE}">{text}</div>{end}{after}'


def _traits(surface: Surface) -> dict[str, np.ndarray]:
    """The arrays as k3d wants them. It checks the colours against the vertices, so they come last."""
    return {
        "vertices": np.array(surface.vertices, np.float32),
        "indices": np.array(surface.faces, np.uint32),
        "colors": _packed(surface.colors),
    }


def _packed(colors: np.ndarray) -> np.ndarray:
    """(..., 3) to (...) of 0xRRGGBB."""
    return colors.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
