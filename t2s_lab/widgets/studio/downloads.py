"""Download buttons. A file is made when asked for and travels as a widget message, so the kernel may be remote."""

import re
from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from t2s_lab.shape import Shape

FORMATS = {
    ".t2s": "To open and edit again",
    ".glb": "For Blender, game engines and the web",
    ".ply": "For MeshLab and other mesh tools",
    ".html": "A page that turns the shape, even offline",
}
SCRIPT = """
function render({ model, el }) {
  const buttons = {};
  el.append("Download");
  for (const [suffix, purpose] of Object.entries(model.get("formats"))) {
    const button = (buttons[suffix] = el.appendChild(document.createElement("button")));
    Object.assign(button, { textContent: suffix, title: purpose, className: "jupyter-button" });
    button.onclick = () => {
      button.disabled = true;
      model.send({ suffix });
    };
  }
  model.on("msg:custom", ({ suffix, name }, buffers) => {
    if (!buttons[suffix].disabled) return;  // another view of this widget asked
    buttons[suffix].disabled = false;
    if (!name) return;
    const href = URL.createObjectURL(new Blob(buffers));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}
export default { render };
"""


class Downloads(AnyWidget):
    _esm = SCRIPT
    formats = Dict(FORMATS).tag(sync=True)

    def __init__(self, shape: Callable[[], Shape], resolution: int, on_error: Callable[[Exception], None]) -> None:
        super().__init__()
        self.shape, self.resolution, self.on_error = shape, resolution, on_error
        self.on_msg(self.answer)

    def answer(self, _: AnyWidget, request: dict[str, Any], __: list[bytes]) -> None:
        try:
            shape, suffix = self.shape(), request["suffix"]
            self.send(request | {"name": file_stem(shape.caption) + suffix}, [shape.to_bytes(suffix, self.resolution)])
        except Exception as error:  # a notebook shows nothing of an error in a widget's callback
            self.on_error(error)
            self.send(request)


def file_stem(caption: str) -> str:
    return "-".join(re.findall(r"\w+", caption.lower()))[:60].rstrip("-") or "shape"
