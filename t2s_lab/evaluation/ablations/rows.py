"""What is scored: each row is one model, asked one way. Several tables may show the same row."""

from typing import NamedTuple

from t2s_lab.config import GAN_STAGES

SHIPPED_MODELS = ("default", "voxel-gan")


class Row(NamedTuple):
    model: str | None  # a recipe, a shipped model, or None for the real shapes
    task: str = "generation"  # or "editing" or "attention"
    prior: str | None = None
    stage: str | None = None  # of a GAN
    method: str | None = None  # of editing


ROWS = {
    "real": Row(None),
    "no_autoencoder": Row("no_autoencoder", prior="regression"),
    "coupled": Row("coupled", prior="regression"),
    "decoupled": Row("decoupled", prior="regression"),
    "wlst": Row("wlst", prior="regression"),
    "cyclic": Row("full", prior="regression"),
    "end_to_end": Row("end_to_end", prior="regression"),
    "latent_gan": Row("decoupled", prior="latent_gan"),
    "fc_imle": Row("fc_imle", prior="imle"),
    "shape_imle": Row("shape_imle", prior="imle"),
    "imle_wlst": Row("wlst", prior="imle"),
    "imle_cyclic": Row("full", prior="imle"),
    "flow": Row("full", prior="flow"),
    **{
        f"edit_{method or 'none'}": Row("edits", "editing", "imle", method=method)
        for method in (None, "baseline1", "baseline2", "baseline3", "cyclic", "paired")
    },
    "attention_untrained": Row("decoupled", "attention"),
    "attention_staged": Row("full", "attention"),
    "attention_end_to_end": Row("end_to_end", "attention"),
    "attention_taught": Row("taught_attention", "attention"),
    "warm_start": Row("gan_warm", stage="stage1"),
    "text2shape": Row("gan_flat", stage="stage1"),
    **{stage: Row("gan", stage=stage) for stage in GAN_STAGES},
    "shipped_gan": Row("voxel-gan"),
    "shipped_implicit": Row("default"),
}
