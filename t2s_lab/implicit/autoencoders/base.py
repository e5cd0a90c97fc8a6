"""What all forms of the auto-encoder have in common (Liu et al., §3.2).

The encoder E turns a scan into a latent f: a shape vector and a colour vector. Two decoders turn f into
fields, which can be asked about any point. Given words too, they are the paper's spatial-aware decoders D′.
"""

from typing import NamedTuple, Protocol

from torch import Tensor, nn

from t2s_lab.layers.latent import Latent
from t2s_lab.text.tokens import Tokens


class Scan(NamedTuple):
    """A batch of shapes, as an encoder reads them."""

    grids: Tensor  # (batch, channels, 64, 64, 64) from 0 to 1: RGBA, or alpha alone if the encoder needs no more
    points: Tensor  # (batch, n, 3), on the shape
    colors: Tensor  # (batch, n, 3) from 0 to 1
    weights: Tensor  # (batch, n): how surely each point is on the shape


class Paint(NamedTuple):
    colors: Tensor  # (batch, n, 3), about 0 to 1
    attention: Tensor | None = None  # (batch, n, tokens), if there were words
    slots: Tensor | None = None  # (batch, n, slots): logits for the colours of a palette, if there is one


class Fields(Protocol):
    """A batch of decoded shapes. All the work that does not depend on the point has been done."""

    def occupancy(self, points: Tensor) -> Tensor:
        """(batch, n, 3) to (batch, n) logits, positive inside."""

    def paint(self, points: Tensor) -> Paint: ...


class AutoEncoder(nn.Module):
    encoder: nn.Module
    shape_decoder: nn.Module
    color_decoder: nn.Module
    reads_rgb: bool  # whether a scan's grids need their colours
    smooth: bool  # whether logits fall off with distance, so that a surface can be found coarse to fine
    decoupled = True  # whether the shape and the colours can be changed apart
    has_palette = False  # whether the colour vector is a list of RGB colours

    def encode(self, scan: Scan) -> Latent:
        raise NotImplementedError

    def decode(self, latent: Latent, words: Tokens | None = None, color_words: Tokens | None = None) -> Fields:
        """`color_words`, if given, take the place of `words` in the colour decoder."""
        raise NotImplementedError

    def forward(self, scan: Scan, noise: Tensor) -> tuple[Latent, Fields]:
        """Encode, and decode with this noise added to the shape vector."""
        latent = self.encode(scan)
        return latent, self.decode(Latent(latent.shape + noise, latent.color))
