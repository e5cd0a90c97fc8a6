"""The presets, each as overrides of the default settings."""

from collections.abc import Mapping
from typing import Any

from t2s_lab.config import GAN_STAGES
from t2s_lab.data.furniture.design import labels_of
from t2s_lab.data.furniture.families import KINDS


def within(*sections: str, **values: Any) -> dict[str, Any]:
    return {f"{section}.{name}": value for section in sections for name, value in values.items()}


TINY = {
    "shapes": 200,
    **within("model", width=16, shape_dim=32, text_width=32, text_layers=1, imle_width=64),
    **within("model", flow_width=64, flow_layers=2, editor_width=64, editor_layers=2),
    **within("autoencoder", steps=200, batch_size=8, lr=1e-2),
    **within("text", steps=150, batch_size=32, lr=1e-2),
    **within("joint", steps=30, batch_size=8, cyclic_resolution=16),
    **within("imle", "latent_gan", steps=100, batch_size=32),
    **within("flow", steps=300, batch_size=128, lr=1e-2),
    **within("manipulation", steps=20, batch_size=16, cyclic_resolution=16),
    **within("editor", steps=100, batch_size=128, lr=1e-2),
    **within("describer", steps=50, batch_size=64),
    **within("scope", steps=0),  # a few hundred texts would teach it to refuse at random
    **within("connectivity", steps=50, batch_size=8, drawn_shapes=2),
    **within("model", gan_width=16),
    **within("embedding", steps=80, batch_size=16, lr=1e-2),
    **within("stage1_warm", steps=200, batch_size=8, lr=1e-2),
    **within("stage1", steps=60, batch_size=8),
    **within("v0_warm", "v1_warm", "v0", "v1", steps=20, batch_size=2),
}

# Seven kinds, with a describer. It is sized for a GPU, and has been run only with its sizes and steps cut down.
ALL_KINDS = {
    "corpus": "all-kinds",
    "shapes": 80_000,
    **within("model", width=80, shape_dim=128, color_dim=3 * len(labels_of(KINDS)), text_width=160, word_reach=2),
    **within("model", completion_width=192, flow_steps=6, stochasticity=1, guidance=1.5),
    **within("model", noise_dim=8, binary_noise=True),
    **within("autoencoder", steps=12_000, batch_size=256, lr=3e-3, latent_noise=0.2),
    **within("autoencoder", thin_weight=2.5, ripple_weight=0.15, flatness_weight=0.5),
    **within("text", steps=6000, batch_size=256, dropout=0.15),
    **within("joint", steps=4000, batch_size=128, lr=1e-3, cooldown=0.9, latent_noise=0.25),
    **within("joint", thin_weight=4, ripple_weight=0.4, flatness_weight=2.5, cyclic_weight=0, wordless_every=4),
    **within("imle", steps=4000, batch_size=256, lr=3e-3),
    **within("imle", "manipulation", candidates=32, robust_scale=0.2),
    **within("flow", steps=16_000, batch_size=2048, lr=3e-3, cooldown=0.7, weight_decay=0.1, condition_noise=0.5),
    **within("flow", least_named_share=0.12, contradicted=0.12, latent_dropout=0.5, shape_blur=0.8),
    **within("editor", steps=15_000, batch_size=1024, lr=3e-3, weight_decay=0.03, recolorings=4),
    **within("describer", steps=4000, batch_size=1024),
}

# What takes the place of labels: captions shape the latents, and the WLST puts colours on their parts.
WITHOUT_LABELS = {
    **within("model", form="triplane", width=48, shape_dim=32, color_dim=16, noise_dim=7, binary_noise=True),
    **within("model", wlst_width=32, wlst_heads=2, wlst_layers=2),
    **within(
        "autoencoder", "joint", points=1280, color_points=192, color_loss="l1", thin_weight=2.5, ripple_weight=0.1
    ),
    **within("autoencoder", steps=3000, batch_size=48, color_weight=0.5, contrastive_weight=0.05),
    **within("text", steps=600, contrastive_weight=0.1),
    **within("joint", steps=900, cooldown=0.9, points=1024, color_points=256, latent_noise=0.2),
    **within("joint", thin_weight=4, ripple_weight=0.25, flatness_weight=1.5),
    **within("joint", color_weight=2, color_noise=0, train_text=True, regression_weight=0.1),
    **within("joint", text_colors=0.3, swapped_colors=0.35, wordless_every=8),
    **within("joint", cyclic_weight=0.05, cyclic_shapes=16),
    **within("coloring", steps=1800, color_loss="l1", text_colors=0.3, swapped_colors=0.5, wordless_every=8),
    **within("imle", "latent_gan", steps=1600, batch_size=256, lr=4e-3),
    **within("imle", "manipulation", candidates=10, robust_scale=0.1, precision_weight=0.22),
    **within("manipulation", steps=400, batch_size=128, lr=6e-4, cyclic_resolution=16),
    **within("editor", steps=0),
}
# Liu et al.'s method and nothing else, on the triplane.
SHAPE_IMLE = WITHOUT_LABELS | {"shapes": 20_000, "labels": False, "model.prior": "imle", "flow.steps": 0}

# Liu et al., §4.1, with the sizes that the paper leaves out taken from the authors' code.
PAPER = {
    **within("model", form="mlp", width=128, shape_dim=256, color_dim=256, wlst_width=32, wlst_heads=4, wlst_layers=4),
    **within("model", bert="google-bert/bert-base-uncased", bert_revision="86b5e0934494bd15c9632b12f734a8a67f723594"),
    **within("model", bert_width=768, tune_bert=True, text_width=256, text_layers=0, prior="imle", imle_width=512),
    **within("autoencoder", "joint", "imle", "manipulation", optimizer="adam", cooldown=0, weight_decay=0),
    **within("autoencoder", "joint", lr=1e-4, batch_size=32, points=4096, occupancy_loss="l2"),
    **within("autoencoder", "joint", shape_weight=2, color_weight=1, latent_noise=0),
    **within("autoencoder", "joint", thin_weight=0, ripple_weight=0, part_weight=0, attribute_weight=0),
    **within("autoencoder", epochs=1000, resolutions=(16, 32)),
    **within("joint", epochs=400, resolutions=(32, 64), train_encoders=True, color_noise=0, attention_weight=0),
    **within("imle", "manipulation", epochs=100, lr=1e-3, batch_size=32),
    **within("joint", "manipulation", cyclic_resolution=16, cyclic_shapes=32),
    **within("manipulation", cyclic_weight=1, latent_weight=0),
    **within("text", "flow", "editor", steps=0),  # their text encoder learns in the joint stage; the others are ours
    # Fukamizu et al., with what they leave out taken from Text2Shape. Their 18,000 "epochs" are read as updates.
    **within("model", gan_form="deconv", gan_width=64, gan_noise_dim=8),
    **within("stage1_warm", "v0_warm", "v1_warm", steps=0),
    **within(*GAN_STAGES, steps=5 * 18_000, critic_steps=5, batch_size=8, lr=5e-5, generator_rate=1, head_start=0),
    **within(*GAN_STAGES, optimizer="adam", cooldown=0, weight_decay=0),
    **within(*GAN_STAGES, adversarial_weight=1, reconstruction_weight=0, consistency_weight=0),
}

PRESETS: dict[str, Mapping[str, Any]] = {
    "tiny": TINY,
    "default": {},
    "all-kinds": ALL_KINDS,
    "shape-imle": SHAPE_IMLE,
    "paper": PAPER,
}
