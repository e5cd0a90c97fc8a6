"""Small pictures of what the neighbouring seeds give."""

from collections.abc import Callable

from t2s_lab.geometry.render import render
from t2s_lab.widgets.pictures import png_base64
from t2s_lab.widgets.studio.choices import Choices
from t2s_lab.widgets.studio.recipe import Maker, Recipe
from t2s_lab.widgets.studio.worker import Job

COUNT, SIZE = 5, 160  # twice the size on the page, for sharp screens


def page_of(seed: int) -> range:
    """The seeds that are shown together, so that picking one moves none of them."""
    first = seed - seed % COUNT
    return range(first, first + COUNT)


class Variations:
    def __init__(self, maker: Maker, resolution: int, on_seed: Callable[[int], None]) -> None:
        self.maker, self.resolution = maker, resolution
        self.row = Choices(on_seed).add_class("t2s-variations")
        self.images: dict[Recipe, str] = {}

    def recipes(self, recipe: Recipe) -> list[Recipe]:
        return [recipe._replace(seed=seed, blend=1.0) for seed in page_of(recipe.seed)]

    def show(self, recipe: Recipe) -> None:
        """Show the pictures that are drawn, and blanks for the others."""
        self.images = {each: self.images.get(each, "") for each in self.recipes(recipe)}
        self.row.items = [
            {
                "label": str(seed),
                "tooltip": f"Seed {seed}",
                "value": seed,
                "chosen": seed == recipe.seed,
                "image": image,
            }
            for seed, image in zip(page_of(recipe.seed), self.images.values())
        ]

    def draw(self, recipe: Recipe) -> Job:
        for each in self.recipes(recipe):
            if not self.images[each]:
                # Not `shape.surface`, which would push the fine mesh out of the shape's memory.
                surface = self.maker(each).decoded.surface(self.resolution)
                self.images[each] = f"data:image/png;base64,{png_base64(render(surface, SIZE))}"
                self.show(recipe)
                yield 0
