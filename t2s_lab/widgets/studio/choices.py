"""A row of buttons in one widget, which can change at every key without making or leaking any others."""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import List

SCRIPT = """
function render({ model, el }) {
  function draw() {
    const items = model.get("items");
    while (el.children.length > items.length) el.lastChild.remove();
    items.forEach((item, place) => {
      // Buttons are kept, so that a change can take neither the keyboard's focus nor a click that has begun.
      const button = el.children[place] ?? el.appendChild(document.createElement("button"));
      button.textContent = item.label;  // never innerHTML: a caption is text, whatever it holds
      button.title = item.tooltip;
      button.style.backgroundImage = item.image ? `url(${item.image})` : "";
      button.classList.toggle("t2s-marked", Boolean(item.marked));
      button.classList.toggle("t2s-unused", Boolean(item.unused));
      button.setAttribute("aria-pressed", item.chosen);
      button.onclick = () => model.send({ value: item.value });
    });
  }
  model.on("change:items", draw);
  draw();
}
export default { render };
"""


class Choices(AnyWidget):
    """Each item has a `label`, `tooltip`, `value` and `chosen`, and may have an `image` or be `marked` or `unused`."""

    _esm = SCRIPT
    items: "List[dict[str, Any]]" = List().tag(sync=True)

    def __init__(self, on_choice: Callable[[Any], None]) -> None:
        super().__init__()
        self.on_msg(lambda _, content, __: on_choice(content["value"]))
