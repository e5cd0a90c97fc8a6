"""Liu et al.'s manipulation and its three baselines (§3.5, Figure 7), none of which learns from pairs."""

from t2s_lab.implicit.priors.imle import LatentGenerator
from t2s_lab.inference.editing.request import EditRequest
from t2s_lab.inference.networks import Networks
from t2s_lab.inference.sampling import draw_latents, noise_for
from t2s_lab.layers.latent import Latent

CANDIDATES = 64


def regenerate(networks: Networks, request: EditRequest) -> Latent:
    """Baseline 1: generate from the new caption, with the same noise."""
    return draw_latents(networks.prior(request.prior), request.new, [request.shape_seed])


def swap_latents(networks: Networks, request: EditRequest) -> Latent:
    """Baseline 2: the same, keeping the original's shape vector or colour vector."""
    return request.choose(regenerate(networks, request), request.latent)


def mix_texts(generator: LatentGenerator, request: EditRequest) -> Latent:
    """G(mixed f̄, z), with the z that made the original: baseline 3, and the full method once G has been fine-tuned.

    A shape that G did not make has no z, so the nearest of many is taken, and what G misses of the shape is kept.
    """
    seeds = range(request.shape_seed, request.shape_seed + CANDIDATES)
    noise = generator.noise_from(noise_for(seeds, generator.noise_dim, request.latent.shape.device))
    originals = generator.sample(request.old, noise)
    nearest = [int((originals - request.latent).vector().square().sum(-1).argmin())]
    mixed = request.new._replace(latent=request.choose(request.new.latent, request.old.latent))
    return request.latent + generator.sample(mixed, noise[nearest]) - originals[nearest]
