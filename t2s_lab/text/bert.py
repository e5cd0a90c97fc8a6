"""The pretrained BERT: a caption in, one feature vector for each token out."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
import transformers
from huggingface_hub import snapshot_download, try_to_load_from_cache
from tokenizers import Encoding, Tokenizer
from torch import nn

from t2s_lab.errors import InputError, LabError
from t2s_lab.text.tokens import Tokens

MAX_TOKENS = 256
MAX_CHARACTERS = 100 * MAX_TOKENS  # longer text is refused without being tokenised
FILES = ["config.json", "model.safetensors", "tokenizer.json"]


def fetch(name: str, revision: str) -> Path:
    """The folder that holds the model. Once it is in the Hugging Face cache, the network is left alone."""
    cached = [try_to_load_from_cache(name, file, revision=revision) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    try:
        folder = Path(snapshot_download(name, revision=revision, allow_patterns=FILES))
        for file in FILES:
            (folder / file).stat()  # offline, a download that was cut short comes back as if it were whole
    except Exception as error:  # the hub's client raises many kinds, with no common base
        raise LabError(
            f"cannot download the text encoder {name} from huggingface.co ({type(error).__name__}): "
            "the first run needs the internet, or HF_HOME set to a cache that holds it"
        ) from error
    return folder


class Bert(nn.Module):
    def __init__(self, name: str, revision: str) -> None:
        super().__init__()
        folder = fetch(name, revision)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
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
        too_long = InputError(f"the text is too long: the limit is {MAX_TOKENS} tokens, which is about 200 words")
        if len(text) > MAX_CHARACTERS:
            raise too_long
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise InputError("the text is not valid Unicode: check your terminal's encoding") from error
        (encoding,) = self.tokenize([text])
        if encoding.overflowing:
            raise too_long
        if len(encoding) <= 2:  # [CLS] and [SEP] alone
            raise InputError('the text is empty: describe a chair or table, such as "a round wooden table"')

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
