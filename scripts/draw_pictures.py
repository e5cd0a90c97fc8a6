"""Draw the docs' pictures from the shipped weights. Nothing is picked: every shape is the first seed, or first four.

python scripts/draw_pictures.py
"""

from pathlib import Path

from PIL import Image

import t2s_lab
from t2s_lab.config import GAN_STAGES

FOLDER = Path(__file__).parents[1] / "docs" / "images"
HERO = [
    "a red office chair with arms and wheels",
    "a round wooden table with three legs",
    "a green armchair with short wooden legs",
    "a coffee table with a glass top and a shelf",
    "a wooden chair with a ladder back and a blue cushion",
]
GALLERY = [
    "a wooden chair",
    "a black office chair",
    "a rocking chair",
    "a folding chair",
    "a blue sofa",
    "a tall stool with a red seat",
    "a chair with a high slatted back",
    "a chair with a yellow seat and thin black legs",
    "a table",
    "a desk with drawers",
    "a round glass table on a pedestal",
    "an oval table with six thick legs",
    "a square table with a white top and red legs",
    "a pool table",
]
FAILURES = [
    "a chair with red and white stripes",
    "a bean bag chair",
    "a picnic table with benches on both sides",
    "a table with twelve legs",
    "a chair with one arm",
    "a red, green, yellow, blue and pink chair",
    "a chair with a cross back and an x stretcher",
    "a chair that is not red",
]
EDITS = [
    "a wooden chair with a red seat and no arms",
    "a wooden chair with a green seat and no arms",
    "a wooden chair with a green seat and arms",
    "a wooden chair with a green seat, arms and a high back",
    "a white square table with four legs",
    "a white round table with four legs",
    "a white round table with a single leg",
    "a dark blue round table with a single leg",
]


def save(name: str, sheet: Image.Image) -> None:
    sheet.quantize(256, dither=Image.Dither.NONE).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    model = t2s_lab.load()
    FOLDER.mkdir(exist_ok=True)
    save("hero", t2s_lab.gallery(map(model.generate, HERO), columns=5, size=240))
    save(
        "gallery", t2s_lab.gallery([shape for text in GALLERY for shape in model.sample(text, 4)], columns=8, size=208)
    )
    save("failures", t2s_lab.gallery(model.generate(text, force=True) for text in FAILURES))
    chain: list[t2s_lab.Shape] = []
    for index, text in enumerate(EDITS):
        chain.append(model.edit(chain[-1], text) if index % 4 else model.generate(text))
    save("edits", t2s_lab.gallery(chain))
    paper = t2s_lab.load("shape-imle")
    shapes = [shape for text in GALLERY[:2] + GALLERY[4:12] for shape in paper.sample(text, 4)]
    save("shape-imle", t2s_lab.gallery(shapes, columns=8, size=170))
    gans, texts = [t2s_lab.load("voxel-gan", stage=stage) for stage in GAN_STAGES], HERO + GALLERY[4::4]
    labels = [f"{gan.stage}: {text}" for gan in gans for text in texts]
    save("voxel-gan", t2s_lab.gallery([gan.generate(text) for gan in gans for text in texts], labels, 8, 170))
