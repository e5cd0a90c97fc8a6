"""The pretrained BERT: a caption in, one feature vector for each token out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import torch
import transformers
from tokenizers import Encoding
from torch import nn

from t2s_lab.errors import InputError
from t2s_lab.text.tokenizer import MAX_TOKENS, encoded, fetch, load_tokenizer, overflows
from t2s_lab.text.tokens import Tokens


class Bert(nn.Module):
    def __init__(self, name: str, revision: str) -> None:
        super().__init__()
        folder = fetch(name, revision)
        self.tokenizer = load_tokenizer(name, revision)
        with quiet_transformers():
            self.model = transformers.BertModel.from_pretrained(folder, add_pooling_layer=False, use_safetensors=True)

    def tokenize(self, texts: Sequence[str]) -> list[Encoding]:
        """An encoding's `word_ids` index `text.split()`."""
        return self.tokenizer.encode_batch([text.split() for text in texts], is_pretokenized=True)

    def tokens_within(self, text: str, spans: Sequence[tuple[int, int]]) -> list[int]:
        """The places of the tokens that come from these spans of the text's characters."""
        (encoding,), starts = self.tokenize([text]), [word.start() for word in re.finditer(r"\S+", text)]
        return [
            place
            for place, (word, (offset, _)) in enumerate(zip(encoding.word_ids, encoding.offsets))
            if word is not None and any(first <= starts[word] + offset < last for first, last in spans)
        ]

    def check(self, text: str) -> None:
        """Refuse a caption that the model cannot read whole."""
        if not isinstance(text, str):
            raise InputError(f"the text must be a string, not {type(text).__name__}")
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise InputError("the text is not valid Unicode: check your terminal's encoding") from error
        if overflows(self.tokenizer, text):
            raise InputError(f"the text is too long: the limit is {MAX_TOKENS} tokens, which is about 200 words")
        if len(encoded(self.tokenizer, text)) <= 2:  # [CLS] and [SEP] alone
            raise InputError('the text is empty: describe a chair or table, such as "a round wooden table"')

    def check_all(self, texts: Iterable[str]) -> list[str]:
        """The captions as a list, or an error that says which one cannot be read."""
        if isinstance(texts, str) or not isinstance(texts, Iterable):
            raise InputError(f"the texts must be a list of strings, not {type(texts).__name__}")
        texts = list(texts)
        for index, text in enumerate(texts):
            try:
                self.check(text)
            except InputError as error:
                raise InputError(f"texts[{index}]: {error}") from None
        return texts

    def forward(self, texts: Sequence[str]) -> Tokens:
        """Captions past `MAX_TOKENS` are cut there."""
        encodings = self.tokenize(texts)
        longest = max(map(len, encodings))
        for encoding in encodings:
            encoding.pad(longest)
        rows = [(encoding.ids, encoding.attention_mask) for encoding in encodings]
        ids, mask = torch.tensor(rows, device=self.model.device).unbind(1)
        return Tokens(self.model(ids, mask).last_hidden_state, mask.bool())


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Loading draws a progress bar and lists the unused pooler's weights, neither of which a student needs."""
    log = transformers.logging
    level, bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    log.disable_progress_bar()
    try:
        yield
    finally:
        log.set_verbosity(level)
        if bars:
            log.enable_progress_bar()
