"""From a caption's features and seeds to latents, or to the GAN's grids."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from t2s_lab.implicit.priors.base import Prior
from t2s_lab.inference.networks import Networks
from t2s_lab.layers.latent import Latent
from t2s_lab.text.heads import TextFeatures


def noise_for(seeds: Sequence[int], size: int, device: torch.device) -> Tensor:
    """(seeds, size): each row depends on its seed alone, on any device."""
    rows = [np.random.default_rng(seed).standard_normal(size, np.float32) for seed in seeds]
    return torch.from_numpy(np.stack(rows)).to(device)


def step_noise(seeds: Sequence[int], steps: int, size: int, device: torch.device) -> Tensor:
    """(steps, seeds, size), for a flow."""
    return noise_for(seeds, steps * size, device).unflatten(1, (steps, size)).transpose(0, 1)


@torch.inference_mode()
def draw_latents(prior: Prior, text: TextFeatures, seeds: Sequence[int], diversity: float = 1) -> Latent:
    """A latent for each seed, from the features of one caption or of one for each. `diversity` scales the noise."""
    return prior.sample(text, diversity * prior.noise_from(noise_for(seeds, prior.noise_dim, text.familiarity.device)))


def generated_logits(networks: Networks, stage: str, text: Tensor, noise: Tensor) -> Tensor:
    """G₁(t, z), or G₂(G₁(t, z)) for "v0" and "v1"."""
    logits = networks.stage1(text, noise)
    return logits if stage == "stage1" else getattr(networks, stage)(logits.sigmoid(), text)
