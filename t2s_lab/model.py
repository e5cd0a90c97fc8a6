"""The model that `load` gives: the front door of the library."""

import inspect
import traceback
import warnings
from collections.abc import Iterable, Sequence
from itertools import takewhile
from numbers import Integral, Real

import torch

from t2s_lab.errors import InputError, UnfamiliarTextWarning
from t2s_lab.geometry.antialias import antialiased
from t2s_lab.inference.drawing import decode_batch
from t2s_lab.inference.editing.methods import UNDESCRIBED, asked_for, edited_latent, only_the_kind
from t2s_lab.inference.editing.request import EditRequest
from t2s_lab.inference.encoding import encode_shape
from t2s_lab.inference.pipeline import Pipeline
from t2s_lab.inference.sampling import draw_latents
from t2s_lab.inference.understanding import Understanding, by_familiarity, by_scope, phrases_at
from t2s_lab.layers.latent import Latent
from t2s_lab.shape import Shape
from t2s_lab.storage.files import PathLike
from t2s_lab.storage.shape_file import read_shape

MAX_COUNT, MAX_SEED = 10_000, 2**63


def caller_level() -> int:
    """The `stacklevel` that lays a warning at the user's own line, however deep in the library it is given."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return len(list(takewhile(lambda frame: frame.f_globals.get("__package__") in ("t2s_lab", "t2s_lab.zoo"), frames)))


def check_number(name: str, value: object, kind: type, least: float, most: float) -> None:
    if not isinstance(value, kind) or not least <= value <= most:  # type: ignore[operator]
        raise InputError(
            f"{name} must be a {'whole ' * (kind is Integral)}number from {least:,} to {most:,}, not {value!r}"
        )


class Model(Pipeline):
    def understanding(self, text: str) -> Understanding:
        features = self.encode_text(text)
        if self.networks.path("scope"):
            return by_scope(self.networks, text, self.recent_tokens(text), features.familiarity.item())
        return by_familiarity(self.config, features)

    def understands(self, text: str) -> bool:
        """Whether the text asks for something that the model makes. If not, `generate` refuses it."""
        return not self.understanding(text).objection

    def unused_words(self, text: str) -> list[str]:
        """The phrases that ask for what the model cannot draw, such as ["shaped like an avocado"]."""
        return phrases_at(text, self.understanding(text).unused)

    def check_prompt(self, text: str, refuse: bool = True, told: str = "") -> None:
        """Refuse a text that is out of scope, or else warn of it. Warn of unused words that are not in `told`."""
        objection, unused = self.understanding(text)
        if objection and refuse:
            raise InputError(f"{text[:60]!r} {objection}: reword it, or draw it anyway with force=True or --force")
        if objection:
            message = f"{text[:60]!r} {objection}, so the shape may not match it"
        elif phrases := [phrase for phrase in phrases_at(text, unused) if phrase not in told]:
            message = f"the model could not use {' or '.join(map(repr, phrases))}, so the shape will not show that"
        else:
            return
        warnings.warn(message, UnfamiliarTextWarning, stacklevel=caller_level())

    def generate(
        self,
        text: str,
        seed: int = 0,
        *,
        prior: str | None = None,
        diversity: float = 1.0,
        wlst: bool = True,
        force: bool = False,
    ) -> Shape:
        """One of the shapes that the text could mean. The seed chooses which.

        Args:
            prior: "flow", "imle" or "regression", in place of the model's own choice.
            diversity: scales the noise. At 0 every seed gives one typical shape.
            wlst: if false, the decoders get the latent alone, and do not read the words.
            force: draw whatever the text asks for, with no refusal and no warning.
        """
        return self.sample(text, 1, seed, prior=prior, diversity=diversity, wlst=wlst, force=force)[0]

    def sample(
        self,
        text: str,
        count: int = 8,
        seed: int = 0,
        *,
        prior: str | None = None,
        diversity: float = 1.0,
        wlst: bool = True,
        force: bool = False,
    ) -> list[Shape]:
        """The shapes that `generate` gives for `seed`, `seed + 1` and so on."""
        check_number("count", count, Integral, 1, MAX_COUNT)
        check_number("seed", seed, Integral, 0, MAX_SEED)
        check_number("diversity", diversity, Real, 0, 2)
        if not force:
            self.check_prompt(text)
        return self.draw(text, range(int(seed), int(seed) + int(count)), prior, diversity, bool(wlst))

    def draw(self, text: str, seeds: Sequence[int], prior: str | None, diversity: float, wlst: bool) -> list[Shape]:
        name = prior or self.config.prior
        network, features = self.networks.prior(name), self.encode_text(text)
        size = 1 if self.device.type == "cpu" else 256  # a batch rounds differently, and gains little on a CPU
        batches = [
            draw_latents(network, features, seeds[at : at + size], diversity) for at in range(0, len(seeds), size)
        ]
        return [Shape(self, latent, text, seed, name, wlst=wlst) for seed, latent in zip(seeds, Latent.cat(batches))]

    def generate_batch(
        self,
        texts: Iterable[str],
        seed: int = 0,
        *,
        resolution: int | None = None,
        prior: str | None = None,
        diversity: float = 1.0,
        wlst: bool = True,
        force: bool = False,
    ) -> list[Shape]:
        """What `generate` gives for each text, up to rounding, but sooner: the networks take many texts at a time.

        Args:
            resolution: if given, each shape's surface is found now, ready for `mesh` or `save` at this resolution.
        """
        check_number("seed", seed, Integral, 0, MAX_SEED)
        check_number("diversity", diversity, Real, 0, 2)
        texts = self.networks.bert.check_all(texts)
        ordered = sorted(dict.fromkeys(texts), key=len)  # texts of like length need little padding
        size, shapes = 16 if self.device.type == "cpu" else 64, {}
        for at in range(0, len(ordered), size):
            for shape in self.draw_batch(ordered[at : at + size], int(seed), prior, diversity, bool(wlst), force):
                if resolution is not None:
                    shape.vertices_and_faces(resolution)
                shapes[shape.caption] = shape
        return [shapes[text] for text in texts]

    def draw_batch(
        self, texts: list[str], seed: int, prior: str | None, diversity: float, wlst: bool, force: bool
    ) -> list[Shape]:
        name = prior or self.config.prior
        features, reader = self.encode_batch(texts)
        if not force:
            for text in texts:
                reader.check_prompt(text)
        latents = draw_latents(self.networks.prior(name), features, [seed] * len(texts), diversity)
        shapes = [Shape(self, latent, text, seed, name, wlst=wlst) for text, latent in zip(texts, latents)]
        words = features.words if wlst else None
        for shape, decoded in zip(shapes, decode_batch(self.networks.autoencoder, latents, words)):
            shape.predicted = decoded
        return shapes

    def edit(
        self,
        shape: Shape,
        text: str,
        *,
        change: str = "auto",
        method: str | None = None,
        seed: int = 0,
        as_published: bool = False,
    ) -> Shape:
        """The shape, changed only as far as `text` differs from its caption.

        Args:
            change: "color", "shape" or "both", to overrule what the model makes of the difference.
            method: "paired", or Liu et al.'s "cyclic", "baseline1", "baseline2" or "baseline3".
            seed: chooses among the ways to make the change, such as the kinds of arm.
            as_published: let a colour edit move the surface, as Liu et al.'s methods do if left to themselves.
        """
        check_number("seed", seed, Integral, 0, MAX_SEED)
        shape, new = self.own(shape), self.encode_text(text)
        self.check_prompt(text, refuse=False, told=shape.caption)  # the shape has its kind already
        original, old = shape.split_latent[None].to(self.device), self.encode_text(shape.caption)
        if shape.kept and shape.caption == UNDESCRIBED:
            old = only_the_kind(self.networks, new, method)
        request = EditRequest(original, shape.prior, shape.seed, old, new, int(seed))
        (latent,) = edited_latent(self.networks, request, change, method, as_published)
        if text == shape.caption:
            return shape
        same_surface = torch.equal(latent.shape.cpu(), shape.shape_latent)
        shape_caption = shape.shape_caption if same_surface else text
        edited = Shape(self, latent, text, shape.seed, shape.prior, shape_caption, shape.wlst)
        if same_surface:
            edited.geometry = shape.geometry
        if shape.kept:
            edited.inherit(shape, recolored=asked_for(self.networks, request, change)[1])
        return edited

    def interpolate(self, start: Shape, end: Shape, amount: float) -> Shape:
        """The shape that lies `amount` of the way, from 0 to 1, along the line between two latents."""
        check_number("amount", amount, Real, 0, 1)
        start, end = self.own(start), self.own(end)
        nearer, latent = start if amount < 0.5 else end, start.split_latent.lerp(end.split_latent, float(amount))
        between = Shape(self, latent, nearer.caption, nearer.seed, nearer.prior, nearer.shape_caption, nearer.wlst)
        if start.geometry is end.geometry:
            between.geometry = start.geometry
        between.inherit(nearer)
        return between

    def encode(self, path: PathLike, caption: str | None = None, *, up: str = "y", front: str = "z") -> Shape:
        """A mesh or a Text2Shape file as a shape, with its own geometry and colours.

        Args:
            caption: what it is now, for `edit` to compare with. Without one, an edit makes true all that its text
                says, but takes the kind and style as they are.
        """
        from t2s_lab.data.formats.readers import read_voxels  # trimesh is slow to import

        if caption is not None:
            self.check_prompt(caption, refuse=False)
        voxels = antialiased(read_voxels(path, up=up, front=front))
        shape = Shape(
            self, encode_shape(self.networks.autoencoder, voxels), caption or UNDESCRIBED, 0, self.config.prior
        )
        shape.kept, shape.from_mesh = voxels, True
        return shape

    def open(self, path: PathLike) -> Shape:
        """A shape that was saved as .t2s. It looks as it did, whichever weights made it, and can be edited."""
        stored = read_shape(path)
        latent, prior = Latent.from_vector(stored.latent, self.config.shape_dim), stored.prior
        if foreign := stored.latent_space != self.latent_space:
            latent, prior = encode_shape(self.networks.autoencoder, stored.voxels), self.config.prior
        shape = Shape(self, latent, stored.caption, stored.seed, prior, stored.shape_caption, stored.wlst)
        shape.kept = stored.voxels if foreign or stored.kept else None
        shape.from_mesh = stored.from_mesh
        return shape

    def own(self, shape: Shape) -> Shape:
        if not isinstance(shape, Shape):
            raise InputError(f"expected a shape from generate, encode or open, not {type(shape).__name__}")
        if shape.model.latent_space != self.latent_space:
            raise InputError("that shape belongs to another model: save it as .t2s and open it with this one")
        return shape

    def __repr__(self) -> str:
        return f"Model({self.networks.folder and self.networks.folder.name!r}, device={str(self.device)!r})"
