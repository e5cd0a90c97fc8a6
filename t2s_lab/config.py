"""The sizes and choices that define a model. The shipped default weights have the default sizes."""

from dataclasses import dataclass

from t2s_lab.attributes import Attribute

GAN_STAGES = "stage1", "v0", "v1"


@dataclass(frozen=True)
class ModelConfig:
    # The auto-encoder
    form: str = "palette"  # or "triplane", with a colour MLP; "mlp", the paper's; or "coupled", with one decoder
    width: int = 64  # scales every layer of any form
    shape_dim: int = 96
    color_dim: int = 36  # with a palette, three for each of its colours
    # The word-level spatial transformer
    wlst_width: int = 16
    wlst_heads: int = 1
    wlst_layers: int = 1
    word_reach: float = 0.0  # if given, the shape decoder reads words only where its logit is this near to zero
    # The text encoder
    bert: str = "sentence-transformers/all-MiniLM-L6-v2"
    bert_revision: str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
    bert_width: int = 384
    tune_bert: bool = False
    text_width: int = 128
    text_layers: int = 3
    attributes: tuple[Attribute, ...] = ()  # what the training captions can state; filled in from the data
    parts: tuple[str, ...] = ()  # those that have a material; likewise
    least_familiarity: float = 0.48  # with no scope network, a text less like the training captions is refused
    # The priors
    prior: str = "flow"  # which of them `generate` uses: "flow", "imle", "regression" or "latent_gan"
    noise_dim: int = 64
    binary_noise: bool = False  # whether z is ±1, not Gaussian, so that no sample falls between two codes
    imle_form: str = "style"  # or "fc", where the noise is just another input
    imle_attributes: bool = False  # whether it reads the stated attributes beside f̄, as the flow does
    imle_width: int = 256
    flow_width: int = 320
    flow_layers: int = 4
    flow_steps: int = 16
    stochasticity: float = 0.7  # up to 1: how much of the flow's noise is drawn afresh at each step
    guidance: float = 2.0
    color_guidance: float = 1.5
    completion_width: int = 0  # if given, every attribute that a caption leaves open is drawn before the shape
    min_p: float = 0.06  # and none is drawn that is less likely than this share of the likeliest
    describer_width: int = 192
    scope_width: int = 128  # of the classifier that refuses what the model does not make
    # The editor that is trained on pairs
    editor_width: int = 256
    editor_layers: int = 3
    # The voxel GAN
    gan_form: str = "factored"  # or "deconv", the paper's
    gan_width: int = 32
    gan_noise_dim: int = 16
    gan_critic: str = "tiled"  # or "flat", Text2Shape's
    gan_repaints: bool = True  # whether v1 can replace Stage I's colours, and not only add to them
    gan_stage: str = "v1"  # which of "stage1", "v0" and "v1" `load` gives

    @property
    def latent_dim(self) -> int:
        return self.shape_dim + self.color_dim
