"""The stages of both models, and the order that they must keep."""

from t2s_lab.errors import InputError
from t2s_lab.inference.networks import Networks
from t2s_lab.training.run import Run
from t2s_lab.training.stage import Stage
from t2s_lab.training.stages.autoencoder import AutoEncoderStage
from t2s_lab.training.stages.coloring import ColoringStage
from t2s_lab.training.stages.connectivity import ConnectivityStage
from t2s_lab.training.stages.describer import DescriberStage
from t2s_lab.training.stages.gan.adversarial import V0, V1, Stage1
from t2s_lab.training.stages.gan.embedding import EmbeddingStage
from t2s_lab.training.stages.gan.warm_start import WarmStage1, WarmV0, WarmV1
from t2s_lab.training.stages.joint import JointStage
from t2s_lab.training.stages.latent_gan import LatentGanStage
from t2s_lab.training.stages.manipulation import ManipulationStage
from t2s_lab.training.stages.paired_edits import EditorStage
from t2s_lab.training.stages.priors import FlowStage, ImleStage
from t2s_lab.training.stages.scope import ScopeStage
from t2s_lab.training.stages.text import TextStage

Plan = dict[str, tuple[type[Stage], tuple[str, ...]]]

# In the order that they are trained, each with the networks that it cannot do without.
IMPLICIT: Plan = {
    "autoencoder": (AutoEncoderStage, ()),
    "text": (TextStage, ("autoencoder",)),
    "joint": (JointStage, ("autoencoder", "text")),
    "coloring": (ColoringStage, ("autoencoder", "text")),
    "imle": (ImleStage, ("autoencoder", "text")),
    "flow": (FlowStage, ("autoencoder", "text")),
    "manipulation": (ManipulationStage, ("autoencoder", "text", "imle")),
    "editor": (EditorStage, ("autoencoder",)),
}
ALL_KINDS_ONLY: Plan = {  # they need labels that the corpus of seats and tables lacks
    "describer": (DescriberStage, ("autoencoder", "text")),
    "scope": (ScopeStage, ()),
}
GAN: Plan = {
    "embedding": (EmbeddingStage, ()),
    "stage1_warm": (WarmStage1, ("embedding",)),
    "stage1": (Stage1, ("embedding",)),
    "v0_warm": (WarmV0, ("embedding", "stage1")),
    "v0": (V0, ("embedding", "stage1")),
    "v1_warm": (WarmV1, ("embedding", "stage1")),
    "v1": (V1, ("embedding", "stage1")),
}
BY_NAME: Plan = {  # trained only when asked for by name
    "latent_gan": (LatentGanStage, ("autoencoder", "text")),
    "connectivity": (ConnectivityStage, ("autoencoder", "text", "flow")),
}
STAGES, GROUPS = IMPLICIT | ALL_KINDS_ONLY | BY_NAME | GAN, {"all": IMPLICIT | ALL_KINDS_ONLY, "gan": GAN}


def network_of(stage: str) -> str:
    return "autoencoder" if stage in ("joint", "coloring", "connectivity") else stage.removesuffix("_warm")


def check_order(name: str, run: Run, networks: Networks) -> None:
    """Refuse a stage whose ground is not ready, or that would pull the ground from under a later one."""
    if any((other in GAN) != (name in GAN) for other in run.stages):
        raise InputError(f"{run.folder} holds a run of the other model: choose another folder")
    if name not in GAN and networks.path("embedding"):
        raise InputError(f"{run.folder} starts from a voxel GAN: train gan, or choose another folder and model")
    names, needs = list(STAGES), STAGES[name][1]
    from_scratch = name == "joint" and run.settings.joint.train_encoders  # the end-to-end strategy
    for other in names[: names.index(name)]:
        missing = other in needs and not networks.path(other) and not from_scratch
        if missing or (run.stages.get(other) == "started" and network_of(other) in (*needs, name)):
            group = "gan" if name in GAN else "all"
            raise InputError(f"the {name} stage needs the {other} stage: finish that first, or train {group}")
    for other in names[names.index(name) + 1 :]:
        if other in run.stages and network_of(name) in (*STAGES[other][1], other):
            raise InputError(
                f"the {other} stage in {run.folder} would not fit a new {name} stage: choose another folder"
            )
