"""All that decides which shape the studio shows, and the library calls that make it."""

import warnings
from functools import lru_cache
from typing import NamedTuple

from t2s_lab.errors import UnfamiliarTextWarning
from t2s_lab.model import Model
from t2s_lab.shape import Shape

# The studio gives this warning in its own status line. `catch_warnings` would not do, as it is unsafe in a thread.
warnings.filterwarnings("ignore", category=UnfamiliarTextWarning, module=__name__)


class Recipe(NamedTuple):
    text: str
    seed: int = 0
    diversity: float = 1.0
    before: Shape | None = None  # once a shape is pinned, the text edits it
    blend: float = 1.0  # from 0, the pinned shape, to 1, the whole edit


class Maker:
    """Call it with a recipe. It keeps the last few shapes, and with them their meshes."""

    def __init__(self, model: Model) -> None:
        self.model, self.recent = model, lru_cache(8)(self.make)

    def __call__(self, recipe: Recipe) -> Shape:
        return self.recent(recipe)

    def captioned(self, recipe: Recipe) -> Shape:
        """The same shape, under the edited sentence: a blend that is nearer to "before" has the old one."""
        shape, caption = self(recipe), self(recipe._replace(blend=1.0)).caption
        if shape.caption == caption:
            return shape
        renamed = Shape(
            self.model, shape.split_latent, caption, shape.seed, shape.prior, shape.shape_caption, shape.wlst
        )
        renamed.geometry, renamed.kept, renamed.from_mesh = shape.geometry, shape.kept, shape.from_mesh
        return renamed

    def make(self, recipe: Recipe) -> Shape:
        if recipe.before is None:
            return self.model.sample(recipe.text, 1, recipe.seed, diversity=recipe.diversity)[0]
        if recipe.blend == 1:
            return self.model.edit(recipe.before, recipe.text, seed=recipe.seed)
        return self.model.interpolate(recipe.before, self(recipe._replace(blend=1.0)), recipe.blend)
