"""An explorer's sliders, menus and text boxes, and the values that they give."""

from collections.abc import Callable
from typing import Any

from ipywidgets import FloatSlider, IntSlider, Text, ValueWidget, interactive

from t2s_lab.errors import InputError
from t2s_lab.widgets.lifetime import reopen


def make_control(name: str, given: Any, on_change: Callable[[], None]) -> ValueWidget:
    """Sliders and text boxes report when they are let go, so that slow drawings do not queue up."""
    control = given if isinstance(given, ValueWidget) else interactive.widget_from_abbrev(given)
    if control is None:
        raise InputError(f"cannot make a control for {name} from {given!r}: give a widget, a list, a range or a text")
    reopen(control)  # an explorer that is gone may have had it
    control.description = control.description or name.replace("_", " ")
    control.style.description_width = "initial"
    if control.has_trait("continuous_update"):
        control.continuous_update = False
    if isinstance(control, Text):
        control.layout.width, control.placeholder = "100%", "type, and press Enter"

    if control.has_trait("options"):
        keep_choice(control, on_change)
    elif isinstance(control, IntSlider | FloatSlider) and control.step:
        keep_to_steps(control, on_change)
    else:
        control.observe(lambda _: on_change(), "value")
    return control


def keep_choice(menu: ValueWidget, on_change: Callable[[], None]) -> None:
    """When a menu's options change, ipywidgets moves to the first, or to none. Go back to the one that was chosen."""
    labels, chosen = menu._options_labels, menu.label

    def on_value(_: Any) -> None:
        nonlocal chosen
        if menu._options_labels == labels:  # or the change is ipywidgets' own, and `on_options` comes next
            chosen = menu.label
            on_change()

    def on_options(_: Any) -> None:
        nonlocal labels
        if offered := menu._options_labels:
            menu.label = chosen if chosen in offered else offered[0]
        labels = offered
        on_change()

    menu.observe(on_value, "value")
    menu.observe(on_options, "options")


def keep_to_steps(slider: IntSlider | FloatSlider, on_change: Callable[[], None]) -> None:
    """A number that is typed beside a slider may lie between its steps, where a lesson has nothing to draw."""

    def on_value(_: Any) -> None:
        steps = round((slider.value - slider.min) / slider.step)
        slider.value = round(slider.min + steps * slider.step, 10)
        on_change()

    slider.observe(on_value, "value")


def read_control(control: ValueWidget) -> Any:
    if control.has_trait("options") and not control.options:
        raise InputError(f"there is no {control.description} to choose from")
    return control.value


def describe_control(control: ValueWidget) -> str:
    return f"{control.description}: {getattr(control, 'label', control.value)}"
