"""Stage 9: the scope classifier learns what to refuse. It needs BERT alone, so it fits any model with that BERT."""

import torch
import torch.nn.functional as F
from torch import Tensor

from t2s_lab.data.dataset import Caption, Dataset
from t2s_lab.errors import InputError
from t2s_lab.inference.networks import Networks
from t2s_lab.text.scope import CLASSES
from t2s_lab.training.captions import CaptionBatch, Captions
from t2s_lab.training.settings import Settings
from t2s_lab.training.stage import Stage
from t2s_lab.training.stages.text import DrawCaptions


class Requests(Captions):
    """Texts that belong to no shape."""

    def __init__(self, texts: list[Caption], networks: Networks) -> None:
        self.arrange(list(enumerate(texts)), networks, features=True)


class ScopeStage(Stage):
    def __init__(self, networks: Networks, dataset: Dataset, settings: Settings) -> None:
        super().__init__(networks, dataset, settings)
        if not dataset.request_at:
            raise InputError("the scope stage needs examples of what to refuse, as corpus=all-kinds has")
        self.settings = settings.scope
        self.will_train("scope")
        captions = Requests([*map(dataset.request_at, range(self.settings.requests))], networks)
        kinds = (caption.attributes[0].value if caption.attributes else "other" for caption in captions.captions)
        self.classes = torch.tensor([CLASSES.index(kind) for kind in kinds], device=self.device)
        self.draw, self.examples = DrawCaptions(captions, self.settings.batch_size), len(captions)

    def forward(self, batch: CaptionBatch, progress: float) -> dict[str, Tensor]:
        tokens, classes = batch.tokens(self.device), self.classes[batch.rows]
        scope = self.networks.scope(tokens._replace(features=F.dropout(tokens.features, self.settings.dropout)))
        tagged = tokens.mask & (classes > 0)[:, None]  # no word of a refused text is judged
        by_token = F.binary_cross_entropy_with_logits(scope.unused.float(), batch.token_parts.float(), reduction="none")
        return {
            "kind": F.cross_entropy(scope.kinds.float(), classes, label_smoothing=0.02),
            "unused": self.settings.unused_weight * (by_token * tagged).sum() / tagged.sum().clamp(min=1),
        }
