"""Liu et al.'s text-guided manipulation (§3.5 and Appendix D), which needs no pairs of shapes."""

from torch import Tensor

from t2s_lab.layers.latent import Latent


def mix(shape_from: Latent, color_from: Latent) -> Latent:
    """One latent's shape vector with another's colour vector."""
    return Latent(shape_from.shape, color_from.color)


def two_way_cyclic_loss(recoded: Latent, shape_from: Latent, color_from: Latent, gate: Tensor | bool = True) -> Tensor:
    """(‖ḟs − f̂s‖² + ‖ḟc − f̂c‖²) · 1[IoU > t]: an edit should have one caption's shape and the other's colour.

    It is Eq. 8 with the shape from the edited caption and the colour from the original, and Eq. 9 the other way.

    Args:
        recoded: ḟ, the edited shape, decoded and then encoded again.
        shape_from, color_from: what the generator makes of each caption alone, with the same noise.
        gate: (batch,) bool, IoU > t for the two captions' true shapes. Shapes with nothing in common are left out.
    """
    errors = (recoded - mix(shape_from, color_from)).vector().square().mean(-1)
    return (errors * gate).mean()
