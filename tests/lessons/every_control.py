"""For --sweep: work each control of a lesson's explorers through its range, while the others stay as they began."""

import gc

import numpy as np
from ipywidgets import Text

from t2s_lab.errors import LabError
from t2s_lab.widgets.explorer import Explorer


def settings_of(control):
    if control.has_trait("options"):
        return "label", control._options_labels
    if control.has_trait("step"):
        return "value", np.linspace(control.min, control.max, 12).tolist()
    return "value", ["", "a green table"] if isinstance(control, Text) else [False, True]


def sweep(explorer):
    """A refusal is fine, if it is one of ours. The first drawing must come back after it."""
    for control in explorer.controls.values():
        first = control.value
        trait, settings = settings_of(control)
        for setting in settings:
            setattr(control, trait, setting)
            try:
                explorer.redraw()  # which does nothing, unless the change led to an error
            except LabError as error:
                print(f"{control.description} = {setting!r}: {error}")
        control.value = first
        assert explorer.values is not None, explorer.note.value


for explorer in [each for each in gc.get_objects() if type(each) is Explorer]:
    if explorer.widget.comm:
        sweep(explorer)
