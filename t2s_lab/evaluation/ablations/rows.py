"""What is scored: each row is one model, asked one way. Several tables may show the same row."""

from typing import NamedTuple

from t2s_lab.config import GAN_STAGES


class Row(NamedTuple):
    model: str | None  # a recipe, a shipped model, or None for the real shapes
    task: str = "generation"  # or "editing"
    prior: str | None = None
    wlst: bool = True  # whether the decoders are given the words
    stage: str | None = None  # of a GAN
    method: str | None = None  # of editing


ROWS = {
    "real": Row(None),
    "no_autoencoder": Row("no_autoencoder", prior="regression", wlst=False),
    "coupled": Row("coupled", prior="regression", wlst=False),
    "decoupled": Row("decoupled", prior="regression", wlst=False),
    "shape_imle": Row("decoupled", prior="imle", wlst=False),
    "wlst": Row("wlst", prior="regression"),
    "imle_wlst": Row("wlst", prior="imle"),
    "cyclic": Row("full", prior="regression"),
    "imle_cyclic": Row("full", prior="imle"),
    "imle_wordless": Row("full", prior="imle", wlst=False),
    **{
        f"edit_{method or 'none'}": Row("full", "editing", "imle", method=method)
        for method in (None, "baseline1", "baseline2", "baseline3", "cyclic")
    },
    "latent_gan": Row("latent_gan", prior="latent_gan"),
    "fc_imle": Row("fc_imle", prior="imle"),
    "flow": Row("flow", prior="flow"),
    "flow_wordless": Row("flow", prior="flow", wlst=False),
    "labeled_imle": Row("labeled", prior="imle", wlst=False),  # its WLST was trained for other text heads
    "labeled_flow": Row("labeled", prior="flow", wlst=False),
    "warm_start": Row("gan_warm", stage="stage1"),
    "text2shape": Row("gan_flat", stage="stage1"),
    "tiled": Row("gan", stage="stage1"),
    **{stage: Row("voxel-gan", stage=stage) for stage in GAN_STAGES},
    "shipped_implicit": Row("default"),
}
