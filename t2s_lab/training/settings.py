"""Everything that can be set for a run. The defaults made the first round of the shipped weights."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from t2s_lab.config import ModelConfig


@dataclass(frozen=True)
class Schedule:
    """The settings that every stage has."""

    steps: int = 0  # a stage with no steps and no epochs is skipped
    epochs: float = 0.0  # if given, passes over the training data, in place of steps
    batch_size: int = 32  # for each process
    optimizer: str = "muon"
    lr: float = 3e-3
    cooldown: float = 0.6  # the share of the steps over which the rate falls to zero
    weight_decay: float = 0.02
    momentum: float = 0.9


@dataclass(frozen=True)
class AutoEncoderSettings(Schedule):
    resolutions: tuple[int, ...] = (64,)  # of the targets, each for an equal share of the steps
    points: int = 1536
    color_points: int = 384
    occupancy_loss: str = "cross-entropy"
    color_loss: str = "l2"
    latent_noise: float = 0.15
    shape_weight: float = 1.0  # λs
    color_weight: float = 0.3  # λc
    thin_weight: float = 0.0
    ripple_weight: float = 0.0
    flatness_weight: float = 0.0  # needs a ripple_weight, whose pairs of points it shares
    part_weight: float = 0.1  # this and the next apply where the data has labels
    attribute_weight: float = 0.003
    contrastive_weight: float = 0.0  # of the latents with the captions, in the autoencoder stage alone


@dataclass(frozen=True)
class TextSettings(Schedule):
    dropout: float = 0.1
    regression_weight: float = 1.0
    contrastive_weight: float = 0.0
    attribute_weight: float = 1.0
    part_weight: float = 1.0


@dataclass(frozen=True)
class JointSettings(AutoEncoderSettings):
    points: int = 1792
    thin_weight: float = 2.5
    ripple_weight: float = 0.15
    part_weight: float = 0.2
    train_encoders: bool = False  # E and B too, and not the decoders alone
    train_text: bool = False  # B too, but not E
    encode_shapes: bool = True  # or else the decoders are given f̄, and there is no auto-encoder
    read_words: bool = True  # or else the WLSTs stay silent
    wordless_every: int = 0  # if given, one step in this many has no words, so that the decoders can do without
    color_noise: float = 0.5  # on a quarter of the shapes
    text_colors: float = 0.0  # the share of shapes that are painted from f̄ alone
    swapped_colors: float = 0.0  # the share that get another shape's colour vector, which the words must overrule
    regression_weight: float = 1.0  # λr
    cyclic_weight: float = 0.005  # λcyc
    cyclic_resolution: int = 16
    cyclic_shapes: int = 32  # the most of each batch that go round the cycle
    attention_weight: float = 0.02


@dataclass(frozen=True)
class ImleSettings(Schedule):
    candidates: int = 10  # m
    robust_scale: float = 0.0  # of the shape vector's distance: see `imle_loss`
    precision_weight: float = 0.0  # trades variety for whole shapes: see `precision_loss`


@dataclass(frozen=True)
class ManipulationSettings(ImleSettings):
    iou_threshold: float = 0.01  # t
    latent_weight: float = 1.0  # of the same loss on the latents as generated, which is cheap enough for all pairs
    cyclic_weight: float = 0.2
    cyclic_resolution: int = 32
    cyclic_shapes: int = 2  # how many pairs of each batch go round the cycle


@dataclass(frozen=True)
class LatentGanSettings(Schedule):
    momentum: float = 0.5
    generator_rate: float = 0.25  # times `lr`
    penalty_weight: float = 10.0  # λ


@dataclass(frozen=True)
class FlowSettings(Schedule):
    unconditional: float = 0.1  # the share of captions that are withheld, which guidance needs
    condition_noise: float = 0.3
    latent_dropout: float = 0.0  # the share of captions whose f̄ is withheld, as a long run would learn shapes by it
    shape_blur: float = 0.4  # of the shape vector that the colour flow sees, for the same reason
    least_named_share: float = 0.0  # of the surface: captions that colour a smaller part are seldom drawn
    contradicted: float = 0.0  # the share of captions that are given one more attribute, which cannot be true
    attribute_dropout: float = 0.12  # of the completed attributes, so that no set of them stands for one shape


@dataclass(frozen=True)
class EditorSettings(Schedule):
    recolorings: int = 1  # pairs for each shape, beside the two that reshape it
    color_only: bool = False  # for fine-tuning: the colour flow needs more steps, and they are far cheaper


@dataclass(frozen=True)
class DescriberSettings(Schedule):
    latent_noise: float = 0.4  # at most


@dataclass(frozen=True)
class ScopeSettings(Schedule):
    requests: int = 32_000  # texts to learn from
    dropout: float = 0.2
    unused_weight: float = 2.0


@dataclass(frozen=True)
class ConnectivitySettings(AutoEncoderSettings):
    points: int = 1792
    latent_noise: float = 0.2
    thin_weight: float = 3.0
    ripple_weight: float = 0.4
    flatness_weight: float = 2.5
    part_weight: float = 0.2
    attention_weight: float = 0.02
    words_every: int = 4  # steps
    drawn_shapes: int = 6  # from the flow, at each step
    weakness_weight: float = 0.03


@dataclass(frozen=True)
class EmbeddingSettings(Schedule):
    dropout: float = 0.1
    attribute_weight: float = 0.3


@dataclass(frozen=True)
class WarmSettings(Schedule):
    filled_weight: float = 8.0
    color_weight: float = 0.1
    miscolored: float = 0.0  # the share of Stage I's grids that reach Stage II in wrong colours
    divergence_weight: float = 1e-3  # the more, the less the noise may say, and the safer any noise is


@dataclass(frozen=True)
class AdversarialSettings(WarmSettings):
    """`steps` and `lr` are the critic's."""

    momentum: float = 0.5
    critic_steps: int = 3  # for each step of the generator
    head_start: float = 0.25  # the share of the steps in which the critic learns alone
    generator_rate: float = 0.1  # times `lr`
    penalty_weight: float = 10.0  # λ
    adversarial_weight: float = 1e-3
    reconstruction_weight: float = 1.0
    consistency_weight: float = 1.0  # of Stage II's colours with Stage I's


@dataclass(frozen=True)
class RunSettings:
    """These may change when a run is resumed."""

    precision: str = "auto"  # bf16 where a GPU has it
    workers: int = 0  # processes that load batches
    checkpoint_seconds: float = 120.0


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    corpus: str = "seats-and-tables"  # or "all-kinds": the built-in furniture, used when no data set is given
    shapes: int = 50_000  # of that corpus
    replay: int = 0  # built-in shapes that are mixed into a data set, so that fine-tuning does not forget them
    labels: bool = True  # or else the data set's attributes, parts and edit pairs are withheld
    model: ModelConfig = field(default_factory=ModelConfig)
    run: RunSettings = RunSettings()
    autoencoder: AutoEncoderSettings = AutoEncoderSettings(steps=5400, batch_size=48, lr=4e-3)
    text: TextSettings = TextSettings(steps=3000, batch_size=96, lr=2e-3, weight_decay=0.1)
    joint: JointSettings = JointSettings(steps=3000, lr=2e-3, cooldown=0.8)
    coloring: JointSettings = JointSettings(batch_size=64, lr=8e-3, points=16, color_points=128, color_noise=0)
    imle: ImleSettings = ImleSettings(steps=1200, batch_size=128, lr=2e-3)
    flow: FlowSettings = FlowSettings(steps=2000, batch_size=640, lr=4e-3, weight_decay=0.05)
    manipulation: ManipulationSettings = ManipulationSettings(steps=300, batch_size=64, lr=3e-4)
    editor: EditorSettings = EditorSettings(steps=1700, batch_size=512, lr=4e-3, weight_decay=0.05)
    describer: DescriberSettings = DescriberSettings(steps=1500, batch_size=256, lr=4e-3, weight_decay=0.1)
    scope: ScopeSettings = ScopeSettings(steps=1800, batch_size=96, lr=3e-3, weight_decay=0.1)
    connectivity: ConnectivitySettings = ConnectivitySettings(steps=5400, batch_size=40, lr=1.5e-3, cooldown=1.0)
    latent_gan: LatentGanSettings = LatentGanSettings(steps=1200, batch_size=128, lr=2e-3)
    embedding: EmbeddingSettings = EmbeddingSettings(steps=3000, batch_size=64, lr=2e-3, weight_decay=0.1)
    stage1_warm: WarmSettings = WarmSettings(steps=4000, batch_size=32, lr=3e-3)
    stage1: AdversarialSettings = AdversarialSettings(steps=900, batch_size=24, lr=2e-3)
    v0_warm: WarmSettings = WarmSettings(steps=500, batch_size=6, lr=4e-3)
    v0: AdversarialSettings = AdversarialSettings(steps=210, batch_size=6, lr=2e-3)
    v1_warm: WarmSettings = v0_warm
    v1: AdversarialSettings = v0
    added: Mapping[str, Any] = field(default_factory=dict)  # of a user's own stages and losses, by their full names

    def of(self, stage: str) -> Any:
        """A stage's settings, whether it is the library's or was added."""
        own = {name.partition(".")[2]: value for name, value in self.added.items() if name.startswith(f"{stage}.")}
        return getattr(self, stage, SimpleNamespace(**own))
