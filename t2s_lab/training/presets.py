"""The presets, each as overrides of the default settings."""

from collections.abc import Mapping
from typing import Any

TINY = {
    "shapes": 200,
    "model.width": 16,
    "model.shape_dim": 32,
    "model.text_width": 32,
    "model.text_layers": 1,
    "model.imle_width": 64,
    "model.flow_width": 64,
    "model.flow_layers": 2,
    "autoencoder.steps": 200,
    "autoencoder.batch_size": 8,
    "autoencoder.lr": 1e-2,
    "text.steps": 150,
    "text.batch_size": 32,
    "text.lr": 1e-2,
    "joint.steps": 30,
    "joint.batch_size": 8,
    "joint.cyclic_resolution": 16,
    "imle.steps": 100,
    "imle.batch_size": 32,
    "flow.steps": 300,
    "flow.batch_size": 128,
    "flow.lr": 1e-2,
    "manipulation.steps": 20,
    "manipulation.batch_size": 16,
    "manipulation.cyclic_resolution": 16,
    "model.editor_width": 64,
    "model.editor_layers": 2,
    "editor.steps": 100,
    "editor.batch_size": 128,
    "editor.lr": 1e-2,
}

# Liu et al., §4.1. Their text encoder is trained in the joint stage alone, and they have no flow or paired editor.
PAPER: dict[str, Any] = {
    "model.form": "mlp",
    "model.width": 128,
    "model.shape_dim": 256,
    "model.color_dim": 256,
    "model.wlst_width": 32,
    "model.wlst_heads": 4,
    "model.wlst_layers": 4,
    "model.bert": "google-bert/bert-base-uncased",
    "model.bert_revision": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "model.bert_width": 768,
    "model.tune_bert": True,
    "model.text_width": 256,
    "model.text_layers": 0,
    "model.prior": "imle",
    "model.imle_width": 512,
    "autoencoder.epochs": 1000,
    "autoencoder.resolutions": (16, 32),
    "text.steps": 0,
    "joint.epochs": 400,
    "joint.resolutions": (32, 64),
    "joint.train_encoders": True,
    "joint.color_noise": 0,
    "joint.cyclic_resolution": 16,
    "joint.cyclic_shapes": 32,
    "joint.attention_weight": 0,
    "imle.epochs": 100,
    "imle.lr": 1e-3,
    "flow.steps": 0,
    "editor.steps": 0,
    "manipulation.epochs": 100,
    "manipulation.lr": 1e-3,
    "manipulation.batch_size": 32,
    "manipulation.cyclic_resolution": 16,
    "manipulation.cyclic_shapes": 32,
    "manipulation.cyclic_weight": 1,
}
for _stage in "autoencoder", "joint", "imle", "manipulation":
    PAPER |= {
        f"{_stage}.{name}": value for name, value in {"optimizer": "adam", "cooldown": 0, "weight_decay": 0}.items()
    }
for _stage in "autoencoder", "joint":
    _published = {"lr": 1e-4, "points": 4096, "occupancy_loss": "l2", "shape_weight": 2, "color_weight": 1}
    PAPER |= {
        f"{_stage}.{name}": value
        for name, value in (
            _published | {"latent_noise": 0, "part_weight": 0, "thin_weight": 0, "ripple_weight": 0, "fact_weight": 0}
        ).items()
    }

PRESETS: dict[str, Mapping[str, Any]] = {"tiny": TINY, "default": {}, "paper": PAPER}
