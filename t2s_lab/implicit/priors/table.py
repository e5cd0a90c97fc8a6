"""The priors, by the name that `generate(prior=...)` takes. Each name is also that of its weights and its stage."""

from collections.abc import Callable

from t2s_lab.config import ModelConfig
from t2s_lab.implicit.priors.base import Prior, Regression
from t2s_lab.implicit.priors.flow import FlowPrior
from t2s_lab.implicit.priors.imle import StyleGenerator, imle_generator

PRIORS: dict[str, Callable[[ModelConfig], Prior]] = {
    "flow": FlowPrior,
    "imle": imle_generator,
    "regression": Regression,
    "latent_gan": StyleGenerator,
}
