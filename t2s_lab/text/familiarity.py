"""How like the training captions a text is."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

LANDMARKS = 512


class Familiarity(nn.Module):
    """The cosine from a text's mean BERT feature to the nearest of some landmarks among the training captions."""

    landmarks: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("landmarks", torch.zeros(LANDMARKS, width))

    def forward(self, means: Tensor) -> Tensor:
        """Until it is fitted it has no ground to doubt a text, and gives 1."""
        return (F.normalize(means, dim=-1) @ self.landmarks.T).amax(-1) + ~self.landmarks.any()

    def fit(self, means: Tensor) -> None:
        """Take for each new landmark the caption that is furthest from those so far, so that rare kinds get one."""
        means = F.normalize(means, dim=-1).to(self.landmarks)
        nearness = torch.zeros(len(means), device=means.device)
        for landmark in self.landmarks:
            landmark.copy_(means[nearness.argmin()])
            nearness = torch.maximum(nearness, means @ landmark)
