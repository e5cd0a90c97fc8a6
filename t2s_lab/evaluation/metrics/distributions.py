"""Metrics of a whole set of shapes, from what a classifier makes of each."""

from typing import NamedTuple

import numpy as np
from scipy.special import rel_entr


def accuracy(probabilities: np.ndarray, classes: np.ndarray) -> float:
    """The share of shapes whose likeliest class is the right one. Liu et al.'s Err is 1 minus this.

    Args:
        probabilities: (shapes, classes).
        classes: (shapes,), the index of each shape's true class.
    """
    return float(np.mean(probabilities.argmax(1) == classes))


def inception_score(probabilities: np.ndarray) -> float:
    """exp E KL(p(y | x) ‖ p(y)), from 1 up to the number of classes. With a PointNet's probabilities it is PS.

    It is high when each shape clearly belongs to one class, and the set covers the classes evenly.

    Args:
        probabilities: (shapes, classes), p(y | x).
    """
    marginal = probabilities.mean(0)  # p(y)
    return float(np.exp(rel_entr(probabilities, marginal).sum(1).mean()))


class Gaussian(NamedTuple):
    mean: np.ndarray  # (d,)
    covariance: np.ndarray  # (d, d)

    @classmethod
    def fit(cls, features: np.ndarray) -> "Gaussian":
        """To (shapes, d) features. A single shape has no spread."""
        mean = features.mean(0, dtype=float)
        return cls(mean, (features - mean).T @ (features - mean) / max(len(features) - 1, 1))


def square_root(matrix: np.ndarray) -> np.ndarray:
    """Of a symmetric matrix. Unlike SciPy's `sqrtm` it suits a singular one, which few shapes always give."""
    values, vectors = np.linalg.eigh(matrix)
    return vectors * np.sqrt(values.clip(0)) @ vectors.T


def frechet_distance(a: Gaussian, b: Gaussian) -> float:
    """‖μa − μb‖² + tr(Σa + Σb − 2 (√Σa Σb √Σa)^½). On a PointNet's features it is FPD."""
    root = square_root(a.covariance)
    spread = np.trace(a.covariance + b.covariance - 2 * square_root(root @ b.covariance @ root))
    return max(float(np.square(a.mean - b.mean).sum() + spread), 0.0)
