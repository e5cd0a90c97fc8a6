import gc

import numpy as np

assert swapped > 0.95 and recolored < 0.9, f"a swap should hardly move the mean: {swapped}, {recolored}"

with torch.no_grad():
    errors = [torch.sub(*paint(each, task.test, slice(None, None, 20))).abs().mean() for each in (by_sentence, by_word)]
assert errors[1] < 0.06 and errors[0] > 2 * errors[1], f"only the WLST should paint held-out captions: {errors}"
for part, name in enumerate(task.part_names):
    weight = by_part[:, part, tokens.index(name) - 1].max()
    assert weight > 0.6, f"no head of the {name} attends to its colour word: {weight}"

for name, obeyed in {"true hints": "the hints say", "unreliable hints": "the words say"}.items():
    error = (colors[f"trained on {name}"] - colors[obeyed]).abs().mean()
    assert error < 0.15, f"trained on {name}, it should paint as {obeyed}: {error}"

# The explorer keeps its word while the caption has it, and returns to it after captions that lack it.
explorer = next(each for each in gc.get_objects() if type(each) is Explorer and each.controls.get("word") is buttons)
first_caption, buttons.value = box.value, "seat"
for text, word in ("a stool with a blue seat", "seat"), ("a green table", "a"), ("", None), (first_caption, "seat"):
    box.value = text
    assert explorer.values == (word and {"word": word, "caption": text}), f"after {text!r}: {explorer.values}"

vertices = chair.surface(64).vertices
own, *others = (trial.colors(vertices).astype(float) for trial in trials.values())
changes = [np.abs(other - own).mean() for other in others]
assert min(changes) > 15, f"the words and the colour vector should each change the paint: {changes}"

for first, second in ("wlst", "decoupled"), ("imle_wlst", "shape_imle"):
    change = results.difference(first, second, "part_color")
    assert change.interval[0] > 0, f"section 6 says that {first} has clearly better part colour: {change}"
for metric in "iou", "whole":
    change = results.difference("wlst", "decoupled", metric)
    assert abs(change.mean) < 0.04, f"section 6 says that {metric} hardly moves: {change}"
