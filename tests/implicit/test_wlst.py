import torch
import torch.nn.functional as F

from t2s_lab.implicit.wlst import WordSpatialTransformer, attend
from t2s_lab.text.tokens import Tokens


def test_attend_is_scaled_dot_product_attention_from_points_to_words():
    torch.manual_seed(0)
    queries, (keys, values) = torch.randn(1, 2, 7, 4), torch.randn(2, 1, 2, 3, 4)
    attended, weights = attend(queries, keys, values, torch.zeros(1, 1, 1, 3))
    assert weights.shape == (1, 2, 7, 3)
    assert torch.allclose(attended, F.scaled_dot_product_attention(queries, keys, values), atol=1e-6)


def test_padding_is_not_attended(config, words):
    wlst, points = WordSpatialTransformer(3, config), torch.randn(2, 9, 3)
    padded = Tokens(F.pad(words.features, (0, 0, 0, 4), value=9), F.pad(words.mask, (0, 4)))
    (local, _), (padded_local, attention) = wlst(points, wlst.read(words)), wlst(points, wlst.read(padded))
    assert torch.allclose(local, padded_local, atol=1e-6)
    assert not attention[..., 5:].any()
