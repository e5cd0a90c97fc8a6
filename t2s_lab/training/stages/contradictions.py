"""Captions that ask for the impossible, for the flow to practise on.

People write "one leg and a cross-shaped base", and the text heads sometimes misread. A flow that has never met two
attributes that exclude each other draws something between them, which often has no base at all. One that has been shown
such captions with real shapes learns to follow one attribute or the other.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from t2s_lab.attributes import Attribute
from t2s_lab.data.dataset import Dataset
from t2s_lab.training.captions import multi_hot


class Contradictions:
    def __init__(
        self, dataset: Dataset, shapes: Sequence[int], attributes: Sequence[Attribute], device: torch.device
    ) -> None:
        marks = multi_hot([dataset.records[index].attributes for index in shapes], attributes).to(device).float()
        counts = marks.sum(0)  # zero for attributes of colour, which only captions have
        together = (marks.T @ marks).sign()  # (attributes, attributes)
        same_name = torch.tensor([[a.key == b.key for b in attributes] for a in attributes]).view_as(together)
        # That no shape has both is not enough, as it may be chance. One must also leave the other no choice, as a
        # pedestal does the number of legs. An oval top goes with many numbers, so it excludes none.
        settles = together @ same_name.to(together) <= 1
        self.excludes = (1 - together) * (settles | settles.T) * torch.outer(counts, counts).sign()
        self.weights = counts.sqrt()

    def add_to(self, marks: Tensor) -> None:
        """In each row (batch, attributes), also mark an attribute that just one of its own excludes, if any does."""
        if marks.numel():
            weights = self.weights * (marks.round() @ self.excludes == 1)
            # A draw from each row in proportion to its weights, where a row of zeros draws nothing.
            best, drawn = (weights / torch.empty_like(weights).exponential_().clamp(min=1e-9)).max(1, keepdim=True)
            marks.scatter_reduce_(1, drawn, best.sign(), "amax")
