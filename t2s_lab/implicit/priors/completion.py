"""Attribute completion: p(all of a shape's attributes | its caption), as a tiny autoregressive model.

"A chair" leaves the back open, and a flow that must choose the back while it draws it can end between solid and
slatted. So every choice is made first. The attributes are drawn one after another, each given those before it, as a
language model draws words, and the flow is then told them all.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from t2s_lab.attributes import Attribute
from t2s_lab.config import ModelConfig
from t2s_lab.layers.blocks import Residual

END = 0  # the token that follows the last attribute
MOST_TOKENS = 32
FIRST = "kind", "style"  # the rest depend on these, and follow in the alphabet's order


class Completion(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config, width = config, config.completion_width
        geometric = sorted(each for each in config.attributes if each.is_geometry)
        self.vocabulary = sorted(geometric, key=lambda each: [*FIRST, each.name].index(each.name))
        self.columns: Tensor  # where each attribute is in a condition
        columns = [config.latent_dim + config.attributes.index(each) for each in self.vocabulary]
        self.register_buffer("columns", torch.tensor(columns, dtype=torch.long), persistent=False)
        self.embed_condition = nn.Sequential(
            nn.Linear(config.latent_dim + len(config.attributes), width), Residual(width)
        )
        self.embeddings = nn.Parameter(0.1 * torch.randn(1 + len(columns), width))
        self.predict = nn.Sequential(
            Residual(width, gated=True),
            Residual(width, gated=True),
            nn.LayerNorm(width),
            nn.Linear(width, 1 + len(columns)),
        )

    def tokenize(self, shapes: Sequence[Iterable[Attribute]]) -> Tensor:
        """(shapes, MOST_TOKENS): each shape's attributes in order, padded with END. Unknown ones are left out."""
        numbers = {attribute: 1 + place for place, attribute in enumerate(self.vocabulary)}
        tokens = np.full((len(shapes), MOST_TOKENS), END)
        for row, attributes in zip(tokens, shapes):
            known = sorted(numbers[each] for each in attributes if each in numbers)[:MOST_TOKENS]
            row[: len(known)] = known
        return torch.from_numpy(tokens)

    def loss(self, condition: Tensor, tokens: Tensor) -> Tensor:
        """The cross-entropy of each token given those before it, which are read as the sum of their embeddings."""
        embedded = F.one_hot(tokens, len(self.embeddings)).to(self.embeddings) @ self.embeddings
        before = F.pad(embedded[:, :-1].float().cumsum(1), (0, 0, 1, 0))  # (batch, MOST_TOKENS, width)
        logits = self.predict(self.embed_condition(condition)[:, None] + before)
        counted = F.pad(tokens[:, :-1] != END, (1, 0), value=True)  # up to the first END
        return (counted * F.cross_entropy(logits.mT, tokens, reduction="none")).mean()

    def sample(self, condition: Tensor, noise: Tensor) -> Tensor:
        """Tokens (batch, up to MOST_TOKENS) from Gaussian noise (batch, MOST_TOKENS). Zeros give the likeliest.

        This is min-p sampling: a choice that is far less likely than the best is never made. That leaves out the
        network's slips, and oddities such as a chair with six legs unless they are asked for.
        """
        state, tokens = self.embed_condition(condition), []
        going = torch.ones_like(noise[:, 0], dtype=torch.bool)
        for uniform in torch.erf(noise.abs() / 2**0.5).T:
            chances, order = self.predict(state).float().softmax(-1).topk(min(24, len(self.embeddings)))
            total = (chances * (chances >= self.config.min_p * chances[:, :1])).cumsum(-1)
            place = (total < uniform[:, None] * total[:, -1:]).sum(-1, keepdim=True)
            tokens.append(order.gather(1, place)[:, 0] * going)
            going = tokens[-1] != END
            if not going.any():
                break
            state = state + self.embeddings[tokens[-1]]
        return torch.stack(tokens, 1)

    def completed(self, condition: Tensor, tokens: Tensor) -> Tensor:
        """A condition with the same f̄, and with marks for these attributes in place of the stated ones."""
        marks = condition.new_zeros(len(tokens), len(self.embeddings)).scatter_(1, tokens, 1.0)[:, 1:]
        latent = F.pad(condition[:, : self.config.latent_dim], (0, len(self.config.attributes)))
        return latent.index_copy(1, self.columns, marks)
