"""Whether a caption is past the text encoder's limit."""

import functools
import re

from tokenizers import Tokenizer

from t2s_lab.config import ModelConfig
from t2s_lab.errors import LabError
from t2s_lab.text.tokenizer import MAX_TOKENS, load_tokenizer, overflows

ROOM = MAX_TOKENS - 2  # beside [CLS] and [SEP]


def too_long(caption: str) -> bool:
    """A token is at least a character and at most a word, so few captions need the tokeniser."""
    if len(caption) <= ROOM:
        return False
    if len(re.findall(r"[^\W_]+|\S", caption)) > ROOM:
        return True
    tokenizer = _tokenizer()
    return tokenizer is not None and overflows(tokenizer, caption)


@functools.cache
def _tokenizer() -> Tokenizer | None:
    try:
        return load_tokenizer(ModelConfig.bert, ModelConfig.bert_revision)
    except LabError:  # data can be prepared offline, before any model has been fetched
        return None
