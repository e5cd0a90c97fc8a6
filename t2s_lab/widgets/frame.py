"""How every live view reaches a notebook: as two outputs, a widget and a still picture, of which one shows at a time.

One output that held both would not do. JupyterLab always prefers the widget, and without its kernel shows only
"model not found".
"""

import uuid
from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from ipywidgets import VBox, Widget
from PIL.Image import Image
from traitlets import Unicode

from t2s_lab.widgets.lifetime import hold_until_rerun
from t2s_lab.widgets.pictures import png_base64

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# The rule hides the output before this one, unless that is a live frame.
STILL = """<div class="t2s-still t2s-{key}"><style>
.jp-OutputArea-child:has(+ * > * > .t2s-still):not(:has(.t2s-live)) {{ display: none; }}
</style><img src="data:image/png;base64,{png}" alt="A picture of the view">
<p><em>This is a still picture. Run the cell to bring it to life.</em></p></div>"""

SCRIPT = """
// anywidget drops every message to a widget that took over two seconds to start, as on a busy laptop after a reload.
async function reconnectIfLate(pending) {
  const widget = await pending;
  if (widget.get("_model_name") !== "AnyModel" || widget.t2sChecked) return;
  widget.t2sChecked = true;
  await widget._handle_comm_msg({ content: { data: {} } }).catch(() => {
    const plainWidget = Object.getPrototypeOf(widget.constructor).prototype;
    widget.comm?.on_msg(plainWidget._handle_comm_msg.bind(widget));
    widget.comm?.send({ method: "request_state" });
    if (widget.get("_kind") === "plot") widget.send({ msg_type: "fetch_widget_module" });  // k3d's script
  });
}

function render({ model, el }) {
  Object.values(model.widget_manager._models ?? {}).forEach(reconnectIfLate);
  const key = model.get("key"), hideStill = document.head.appendChild(document.createElement("style"));
  hideStill.textContent = `.t2s-${key}, .jp-OutputArea-child:has(> * > .t2s-${key}) { display: none; }`;

  // JupyterLab takes plain keys for commands: "a" adds a cell, and "dd" deletes this one.
  function keepKey(event) {
    const command = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (event.key === "Escape") el.closest(".jp-Cell")?.focus();
    else if (!command) event.stopPropagation();
  }

  // No event tells a widget that its kernel has died or been shut down, or that it now has a parent.
  function watch() {
    const frame = el.closest(".t2s-live"), session = model.widget_manager.context?.sessionContext;
    if (!frame) return;
    frame.tabIndex = -1;  // so that a click on a 3D view puts the focus here, and not on the cell
    frame.style.outline = "none";
    frame.onkeydown = keepKey;
    if (session && !session.session?.kernel?.hasComm(key)) {
      frame.classList.remove("t2s-live");
      stop();
    }
  }
  const timer = setInterval(watch, 300);
  function stop() {
    clearInterval(timer);
    hideStill.remove();
  }
  watch();
  return stop;
}
export default { render };
"""


class Guard(AnyWidget):
    """Unseen. It hides the still picture for as long as the kernel lives, and keeps typed keys inside the frame."""

    _esm = SCRIPT
    key = Unicode().tag(sync=True)


class Frame:
    """Shows `content` live. `still` gives the picture and the plain text that a saved notebook keeps of it."""

    def __init__(self, content: Widget, still: Callable[[], tuple[Image, str]]) -> None:
        self.still, self.key, self.shown = still, uuid.uuid4().hex, False
        guard = Guard(model_id=self.key, key=self.key, layout={"display": "none"})
        self.widget = VBox([guard, content]).add_class("t2s-live")
        hold_until_rerun(self.widget)

    def show(self) -> None:
        """Colab marks a widget for its custom widget manager only if it comes through `display`."""
        hold_until_rerun(self.widget)
        display({WIDGET_VIEW: self.widget.get_view_spec()}, raw=True)
        display(self.bundle(), raw=True, display_id=self.key)
        self.shown = True

    def update_still(self) -> None:
        """Call it after a change, so that the notebook is saved as the student left it."""
        if self.shown:
            display(self.bundle(), raw=True, display_id=self.key, update=True)

    def bundle(self) -> dict[str, Any]:
        picture, text = self.still()
        png = png_base64(picture)
        return {"text/html": STILL.format(key=self.key, png=png), "image/png": png, "text/plain": text}
