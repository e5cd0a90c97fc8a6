"""From what the text heads read in a caption to latents, by any of the priors."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from t2s_lab.inference.networks import Networks
from t2s_lab.text.heads import TextFeatures

PRIORS = ("flow", "imle", "regression", "latent_gan")


def noise_for(seeds: Sequence[int], size: int, device: torch.device) -> Tensor:
    """(seeds, size): each row depends on its seed alone, on any device."""
    rows = [np.random.default_rng(seed).standard_normal(size, np.float32) for seed in seeds]
    return torch.from_numpy(np.stack(rows)).to(device)


def step_noise(seeds: Sequence[int], steps: int, size: int, device: torch.device) -> Tensor:
    """(steps, seeds, size), for a flow."""
    return noise_for(seeds, steps * size, device).unflatten(1, (steps, size)).transpose(0, 1)


@torch.inference_mode()
def draw_latents(
    networks: Networks, reading: TextFeatures, seeds: Sequence[int], prior: str, diversity: float = 1
) -> Tensor:
    """(seeds, latent_dim) for the reading of one caption. `diversity` scales the noise."""
    config, device = networks.config, networks.device
    if prior == "regression":
        return reading.latent.repeat(len(seeds), 1)
    if prior in ("imle", "manipulation", "latent_gan"):
        return getattr(networks, prior)(reading.latent, diversity * noise_for(seeds, config.noise_dim, device)[None])[0]
    noise = diversity * step_noise(seeds, config.flow_steps, config.latent_dim, device)
    return networks.flow.sample(
        reading.condition().repeat(len(seeds), 1), noise, config.guidance, config.color_guidance, config.stochasticity
    )


def generated_logits(networks: Networks, stage: str, text: Tensor, noise: Tensor) -> Tensor:
    """G₁(t, z), or G₂(G₁(t, z)) for "v0" and "v1"."""
    logits = networks.stage1(text, noise)
    return logits if stage == "stage1" else getattr(networks, stage)(logits.sigmoid(), text)
